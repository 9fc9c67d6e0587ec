// The built command line, run in this process, which saves a start-up and a key derivation for each command.
import { createRequire } from "node:module";
import { join } from "node:path";
import { PassThrough, Writable } from "node:stream";
import { repoRoot } from "./files.js";

const cli = createRequire(join(repoRoot, "package.json"))("./dist/cli/src/index.js");
export const { flagName, globalFlags, loadCommand, resolveCommand, rootCommand } = cli;
const { Output, runCli } = cli;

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
