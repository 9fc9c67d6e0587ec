// The CLI of 0.1.0 enters a project's copy by this path, and cannot run on it. Only that file can say so.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../workspaces.js";
import type { Output } from "./output.js";

const PATH_THAT_IT_LOADS = "protocol/src/rpc/index.js";

export function refuseOlderCli(output: Output): void {
  const { version } = JSON.parse(readFileSync(join(root, "package.json"), "utf8")) as { version: string };
  const message =
    `This project has Purlin ${version}, which the purlin command of 0.1.0 cannot run.\n` +
    `Run \`npx --no purlin\` in the project, or install Purlin ${version} in place of that command.`;
  const code = `const message = ${JSON.stringify(message)};\nthrow Object.assign(new Error(message), { stack: message });\n`;
  output.set(PATH_THAT_IT_LOADS, Buffer.from(code));
}
