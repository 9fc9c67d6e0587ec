// The executable of a package whose provider is a binary. It runs the build for this machine.
import { spawn } from "node:child_process";
import { createRequire } from "node:module";
import { constants } from "node:os";
import type { Readable } from "node:stream";
import { binaryName, HOST, platformPackage } from "./platforms.js";
import { guardVersion } from "./version-guard.js";

export interface BinarySettings {
  readonly npmName: string;
  readonly provider: string;
}

const LAST_OUTPUT_MS = 2000;

function findBinary(script: string, { npmName, provider }: BinarySettings): string {
  const name = platformPackage(npmName, HOST);
  try {
    return createRequire(script).resolve(`${name}/${binaryName(provider, HOST)}`);
  } catch {
    console.error(
      `The plugin of ${npmName} is in the optional package ${name}, which is not installed. ` +
        "Install again without --omit=optional. If there is no such package, the provider does not run on this platform.",
    );
    process.exit(1);
  }
}

/** A plugin's first line is its port. Any other output, as of `--version`, passes as it is. */
async function passOutput(output: Readable, plugin: { name: string; version: string }): Promise<void> {
  let start: Buffer | undefined = Buffer.alloc(0);
  for await (const chunk of output as AsyncIterable<Buffer>) {
    if (!start) {
      process.stdout.write(chunk);
      continue;
    }
    start = Buffer.concat([start, chunk]);
    if (!start.includes("\n")) continue;
    const [line = "", port] = /^(\d+)\r?\n/.exec(start.toString()) ?? [];
    if (port) process.stdout.write(`${await guardVersion(Number(port), plugin)}\n`);
    process.stdout.write(start.subarray(line.length));
    start = undefined;
  }
  if (start) process.stdout.write(start);
}

export function start(script: string, settings: BinarySettings): void {
  const child = spawn(findBinary(script, settings), process.argv.slice(2), { stdio: ["inherit", "pipe", "inherit"] });
  const { version } = createRequire(script)("../package.json") as { version: string };
  const passed = passOutput(child.stdout, { name: settings.provider, version });
  // Ctrl-C reaches the whole process group, so the binary has it already.
  process.on("SIGINT", () => {});
  for (const signal of ["SIGTERM", "SIGHUP"] as const) process.on(signal, () => child.kill(signal));
  child.on("exit", (code, signal) => {
    const exit = (): never => process.exit(code ?? 128 + constants.signals[signal!]);
    void passed.then(() => process.stdout.write("", exit));
    // A process that the binary left behind may hold its output open.
    setTimeout(exit, LAST_OUTPUT_MS);
  });
  child.on("error", (error) => {
    console.error(`The plugin of ${settings.npmName} could not be started: ${error.message}`);
    process.exit(1);
  });
}
