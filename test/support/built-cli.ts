// The built command line, run in this process, which saves a start-up and a key derivation for each command.
import { createRequire } from "node:module";
import { join } from "node:path";
import { PassThrough, Writable } from "node:stream";
import { repoRoot } from "./files.js";

const load = createRequire(join(repoRoot, "dist/entries/src/bin/purlin.js"));
export const { rootCommand } = load("./command-table.js");
export const { globalFlags } = load("./dispatch/global-flags.js");
export const { loadCommand, resolveCommand } = load("./dispatch/resolve.js");
export const { flagName } = load("./kit/flags.js");
const { runCli } = load("./dispatch/run-cli.js");
const { Output } = load("./kit/output.js");

/** Gives both streams as one text. */
export async function runHere(args: string[], { cwd, env, input = "", isTerminal = false }) {
  let output = "";
  const write = (chunk, _encoding, done) => {
    output += String(chunk);
    done();
  };
  const window = isTerminal && { isTTY: true, columns: 200, rows: 200 };
  const [stdout, stderr] = [0, 1].map(() => new Output(() => Object.assign(new Writable({ write }), window)));
  const stdin = Object.assign(new PassThrough().end(input), { isTTY: isTerminal });
  const code = await runCli(rootCommand, args, { cwd, env, programName: "purlin", stdout, stderr, stdin: () => stdin });
  return { code, output };
}
