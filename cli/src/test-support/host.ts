import { tmpdir } from "node:os";
import { PassThrough, Writable } from "node:stream";
import { rootCommand } from "../command-table.js";
import { runCli } from "../dispatch/run-cli.js";
import { Output } from "../kit/output.js";

/** An output that keeps what it is given. With `window`, it acts as a terminal of that size. */
export function capture(window?) {
  const writes = [];
  const write = (chunk, _encoding, done) => {
    writes.push(String(chunk));
    done();
  };
  const output = new Output(() => Object.assign(new Writable({ write }), window && { isTTY: true, ...window }));
  return { output, writes, text: () => writes.join("") };
}

/** Runs a command line in this process. `typed` makes it a terminal, at which that text is typed. */
export async function cli(argv, { root = rootCommand, env = {}, typed, programName = "purlin" } = {}) {
  const window = typed === undefined ? undefined : { columns: 80, rows: 24 };
  const [stdout, stderr] = [capture(window), capture(window)];
  const stdin = Object.assign(new PassThrough().end(typed), { isTTY: window !== undefined });
  const code = await runCli(root, argv, {
    env,
    cwd: tmpdir(),
    programName,
    stdout: stdout.output,
    stderr: stderr.output,
    stdin: () => stdin,
  });
  return { code, stdout: stdout.text(), stderr: stderr.text() };
}
