import { spawn } from "node:child_process";

export interface RunOptions {
  cwd?: string;
  env?: NodeJS.ProcessEnv;
  /** Written to standard input, which is then closed. */
  input?: string | Buffer;
}

export interface RunResult {
  code: number | null;
  stdout: string;
  stderr: string;
  /** Both streams, in the order that they arrived. */
  output: string;
}

/** Starts a process. `done` resolves once it has ended and its output is read. */
export function start(command: readonly string[], { cwd, env, input }: RunOptions = {}) {
  const child = spawn(command[0], command.slice(1), { cwd, env });
  const result: RunResult = { code: null, stdout: "", stderr: "", output: "" };
  for (const stream of ["stdout", "stderr"] as const) {
    child[stream].setEncoding("utf8").on("data", (text: string) => {
      result[stream] += text;
      result.output += text;
    });
  }
  // A process may end without reading its input.
  child.stdin.on("error", () => {}).end(input);
  const done = new Promise<RunResult>((resolve, reject) => {
    child.on("error", reject).on("close", (code) => resolve({ ...result, code }));
  });
  return { child, done, soFar: () => result.output };
}

export function run(command: readonly string[], options?: RunOptions): Promise<RunResult> {
  return start(command, options).done;
}

/** Like `run`, but throws unless the command succeeds. */
export async function must(command: readonly string[], options?: RunOptions): Promise<RunResult> {
  const result = await run(command, options);
  if (result.code !== 0) throw new Error(`\`${command.join(" ")}\` ended with ${result.code}\n${result.output}`);
  return result;
}

export async function waitUntil(what: string, condition: () => unknown, timeoutMs = 120_000): Promise<void> {
  const deadline = Date.now() + timeoutMs;
  while (!(await condition())) {
    if (Date.now() > deadline) throw new Error(`Gave up waiting for ${what}.`);
    await new Promise((resolve) => setTimeout(resolve, 25));
  }
}
