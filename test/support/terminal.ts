import { join } from "node:path";
import { onTestFinished } from "vitest";
import { debianProgram } from "./debian.js";
import { scratch } from "./files.js";
import { must, run, waitUntil } from "./process.js";

export interface TerminalOptions {
  cwd: string;
  env: NodeJS.ProcessEnv;
  columns?: number;
  rows?: number;
}

/** Runs a command in a tmux server of its own, which ends with the test. `[exit N]` shows when the command ends. */
export async function openTerminal(
  command: readonly string[],
  { cwd, env, columns = 100, rows = 40 }: TerminalOptions,
) {
  const tmux = [await debianProgram("tmux"), "-u", "-f", "/dev/null", "-S", join(scratch(), "socket")];
  const wrapped = ["sh", "-c", 'trap : INT; "$@"; echo "[exit $?]"; exec cat', "sh", ...command];
  const size = ["-x", String(columns), "-y", String(rows)];
  await must([...tmux, "new-session", "-d", ...size, ...wrapped], { cwd, env: { ...env, LC_ALL: "C.UTF-8" } });
  onTestFinished(async () => {
    await run([...tmux, "kill-server"]);
  });
  /** What has scrolled out of view, and what is in view. */
  const text = async () => (await must([...tmux, "capture-pane", "-p", "-S", "-"])).stdout.trimEnd();
  return {
    text,
    close: () => must([...tmux, "kill-server"]),
    type: (keys: string) => must([...tmux, "send-keys", "-l", keys]),
    async waitFor(expected: string | RegExp) {
      let seen = "";
      const isThere = async () => {
        seen = await text();
        return typeof expected === "string" ? seen.includes(expected) : expected.test(seen);
      };
      await waitUntil(String(expected), isThere).catch((error) => {
        throw new Error(`${error.message}\n${seen}`);
      });
      return seen;
    },
  };
}
