// An `opa` process that holds one pack. It listens on a socket in a private folder, since its input has secrets.
import { existsSync, mkdirSync, mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { Agent, request } from "node:http";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { Excerpt, messageOf } from "@purlin/support";
import { describeExit, findExecutable, spawnSupervised } from "@purlin/support/processes";
import type { Environment, SupervisedProcess } from "@purlin/support/processes";
import { UserError } from "../error-codes.js";

const POLL_MS = 10;
const START_TIMEOUT_MS = 120_000;

/** OPA places data by the folders above it, so it is given a folder, with a link to each chosen file. */
function linkFiles(pack: string, files: readonly string[], into: string): void {
  mkdirSync(into);
  for (const file of files) {
    mkdirSync(dirname(join(into, file)), { recursive: true });
    symlinkSync(join(pack, file), join(into, file));
  }
}

export class OpaServer {
  private readonly agent = new Agent({ keepAlive: true, maxSockets: 8 });
  private readonly home = mkdtempSync(join(tmpdir(), "purlin-opa-"));
  private readonly socketPath = join(this.home, "socket");
  private readonly process: SupervisedProcess;
  private readonly printed = new Excerpt(8000);
  private ending: string | undefined;

  private constructor(
    opa: string,
    folder: string,
    files: readonly string[],
    env: Environment,
    flags: readonly string[],
  ) {
    const cwd = join(this.home, "pack");
    linkFiles(folder, files, cwd);
    const serve = ["run", "--server", "--addr", `unix://${this.socketPath}`, "--skip-version-check"];
    const args = [...serve, "--log-level", "error", ...flags, "."];
    this.process = spawnSupervised(opa, args, { cwd, env });
    for (const stream of [this.process.child.stdout, this.process.child.stderr]) {
      stream?.setEncoding("utf8").on("data", (text: string) => this.printed.add(text));
    }
    void this.process.exited.then((exit) => (this.ending = describeExit(exit)));
  }

  /** Takes Rego in today's syntax, or else in that of before OPA 1.0. */
  static async start(folder: string, files: readonly string[], env: Environment): Promise<OpaServer> {
    const opa = findExecutable("opa", env);
    if (!opa) {
      throw new UserError(`The policy pack ${folder} is written in Rego, but \`opa\` is not on PATH.`, {
        code: "policy/no-opa",
        fix: "Install Open Policy Agent, for example with `brew install opa` or `conda install -c conda-forge opa`.",
      });
    }
    const complaints: string[] = [];
    for (const syntax of [[], ["--v0-compatible"]]) {
      const server = new OpaServer(opa, folder, files, env, syntax);
      if (await server.isReady()) return server;
      await server.stop();
      complaints.push(server.complaint());
      if (!complaints[0]!.includes("rego_parse_error")) break;
    }
    // If the old syntax is what it is written in, the second attempt found the real mistake.
    const isOld =
      /keyword is required/.test(complaints[0]!) && !/rego_parse_error/.test(complaints[1] ?? "rego_parse_error");
    const complaint = complaints[isOld ? 1 : 0]!;
    throw new UserError(`The policy pack ${folder} does not load:\n${complaint}`, { code: "policy/failed" });
  }

  private complaint(): string {
    const lines = String(this.printed)
      .split("\n")
      .filter((line) => line.trim() && !line.includes('"level":"warning"'));
    return lines.join("\n") || `opa ${this.ending}.`;
  }

  private async isReady(): Promise<boolean> {
    const deadline = Date.now() + START_TIMEOUT_MS;
    while (this.ending === undefined && Date.now() < deadline) {
      if (existsSync(this.socketPath) && (await this.send("GET", "/health").catch(() => undefined))) return true;
      await sleep(POLL_MS);
    }
    return false;
  }

  private send(method: string, path: string, body?: unknown): Promise<{ status: number; answer: any }> {
    return new Promise((resolve, reject) => {
      const { agent, socketPath } = this;
      const call = request({ agent, socketPath, method, path }, (response) => {
        const status = response.statusCode ?? 0;
        if (status === 204) response.resume().on("end", () => resolve({ status, answer: {} }));
        else json(response).then((answer) => resolve({ status, answer }), reject);
      });
      call.on("error", reject).end(body === undefined ? undefined : JSON.stringify(body));
    });
  }

  /** The `result` of a call of OPA's REST API. */
  async ask<Result>(method: string, path: string, body?: unknown): Promise<Result> {
    const { status, answer } = await this.send(method, path, body).catch((error: unknown) => {
      throw new Error(`opa ${this.ending ?? `does not answer (${messageOf(error)})`}.`, { cause: error });
    });
    if (status < 300) return answer.result as Result;
    const details = (answer.errors ?? []) as { message: string; location?: { file: string; row: number } }[];
    const lines = details.map(({ message, location }) =>
      location ? `${location.file}:${location.row}: ${message}` : message,
    );
    throw new Error(lines.join("\n") || String(answer.message));
  }

  async stop(): Promise<void> {
    this.agent.destroy();
    await this.process.stop(0);
    rmSync(this.home, { recursive: true, force: true });
  }
}
