import { expect } from "vitest";
import { runHere } from "../../../support/built-cli.js";
import type { TestProject } from "../../../support/project.js";

/** The project's commands, run in this process. `env` is added to the project's. */
export function commandsOf(app: TestProject, env: NodeJS.ProcessEnv = {}) {
  const run = (line: string, input?: string) =>
    runHere(line.split(" "), { cwd: app.dir, env: { ...app.env, ...env }, input });
  async function must(line: string, input?: string) {
    const { code, output } = await run(line, input);
    expect(code, `${line}\n${output}`).toBe(0);
    return output.trim();
  }
  async function refuses(line: string, message: RegExp) {
    const { code, output } = await run(line);
    expect(output).toMatch(message);
    expect(code).not.toBe(0);
    return output;
  }
  return { run, must, refuses, json: async (line: string) => JSON.parse(await must(line)) };
}
