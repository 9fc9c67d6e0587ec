import { statSync } from "node:fs";
import { resolve } from "node:path";
import type { Readable } from "node:stream";
import { createStyle, printableLine, printableText, type Style } from "@purlin/display";
import { escapeControls, MEGABYTE, tooManyBytes } from "@purlin/support";
import { UserError } from "../error-codes.js";
import type { Context } from "../kit/context.js";
import type { Output } from "../kit/output.js";
import type { Terminal } from "../kit/prompts.js";
import { alignColumns } from "../kit/table.js";
import type { GlobalFlags } from "./global-flags.js";

/** The process, or a test's stand-in for it. */
export interface Host {
  readonly env: Context["env"];
  readonly cwd: string;
  readonly programName: string;
  readonly stdout: Output;
  readonly stderr: Output;
  /** A function, since opening standard input costs time and most commands never do. */
  stdin(): Readable & { readonly isTTY?: boolean };
}

export function isTrue(variable: string | undefined): boolean {
  return /^(1|true)$/i.test(variable ?? "");
}

export function styleFor(output: Output, env: Context["env"], choice: GlobalFlags["color"] = "auto"): Style {
  if (choice !== "auto") return createStyle(choice === "always");
  return createStyle(output.isTerminal && !env.NO_COLOR && env.TERM !== "dumb");
}

function workingFolder(host: Host, requested = "."): string {
  const folder = resolve(host.cwd, requested);
  try {
    if (statSync(folder).isDirectory()) return folder;
  } catch {
    // Every reason gets the message below.
  }
  throw new UserError(`There is no folder ${folder}.`, { code: "cli/bad-cwd", fix: "Check the value of --cwd." });
}

async function readAll(input: AsyncIterable<Buffer | string>, megabytes = Infinity): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let total = 0;
  for await (const chunk of input) {
    chunks.push(Buffer.from(chunk));
    total += chunks.at(-1)!.length;
    if (total > megabytes * MEGABYTE) throw tooManyBytes(megabytes, { file: "standard input" });
  }
  return Buffer.concat(chunks);
}

export function createContext(host: Host, flags: GlobalFlags): Context {
  const { env, stdout, stderr } = host;
  const style = styleFor(stdout, env, flags.color);
  const inCi = Boolean(env.CI) && !/^(0|false)$/i.test(env.CI ?? "");
  const interactive = !inCi && !flags.nonInteractive && stderr.isTerminal && host.stdin().isTTY === true;
  const print = (line = ""): void => stdout.write(`${line}\n`);
  const prompts = (): Promise<typeof import("../kit/prompts.js")> => import("../kit/prompts.js");
  const terminalFor = (question: string, fix: string): Terminal => {
    if (interactive) return { input: host.stdin(), output: stderr };
    throw new UserError(`There is no terminal to ask: ${question}`, { code: "cli/not-interactive", fix });
  };

  return {
    env,
    cwd: workingFolder(host, flags.cwd),
    interactive,
    get stdinIsTerminal() {
      return host.stdin().isTTY === true;
    },
    invokedAsPulumi: host.programName === "pulumi",
    fullyQualifyStackNames: flags.fullyQualifyStackNames,
    disableIntegrityChecking: flags.disableIntegrityChecking,
    verbose: (flags.verbose ?? 0) > 0,
    style,
    stdout,
    stderr,
    print,
    printJson: (value) => print(escapeControls(JSON.stringify(value, undefined, 2) ?? "null")),
    printTable(headings, rows) {
      const cells = [headings.map(style.bold), ...rows.map((row) => row.map(printableLine))];
      print(alignColumns(cells).join("\n"));
    },
    notice: (message) => stderr.write(`${printableText(message)}\n`),
    warn(message) {
      stderr.write(`${styleFor(stderr, env, flags.color).yellow("warning:")} ${printableText(message)}\n`);
    },
    async confirm(question, { yes, typed }) {
      if (yes || isTrue(env.PULUMI_SKIP_CONFIRMATIONS)) return;
      await (await prompts()).askToConfirm(terminalFor(question, "Pass --yes to go ahead."), question, typed);
    },
    async prompt(question, options) {
      return (await prompts()).ask(terminalFor(question, options.otherwise), question, options.default);
    },
    async promptSecret(question, options) {
      return (await prompts()).askSecret(terminalFor(question, options.otherwise), question);
    },
    async select(question, choices, options) {
      const terminal = terminalFor(question, options.otherwise);
      return (await prompts()).askToChoose(terminal, question, choices, options.default);
    },
    readStdin: (megabytes) => readAll(host.stdin(), megabytes),
  };
}
