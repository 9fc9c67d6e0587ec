import { basename } from "node:path";
import { shorten } from "@purlin/support";
import {
  describeExit,
  spawnSupervised,
  type SupervisedProcess,
  type SuperviseOptions,
} from "@purlin/support/processes";
import { UserError } from "../error-codes.js";
import type { OutputSink } from "../types.js";

export interface LanguagePlugin {
  readonly address: string;
  readonly process: SupervisedProcess;
}

const LONGEST_FIRST_LINE = 1000;
const START_TIMEOUT_MS = 60_000;

/** Starts a `pulumi-language-NAME` and waits for the port on its first line. The rest goes to `onOutput`. */
export async function startLanguagePlugin(
  file: string,
  engineAddress: string,
  options: SuperviseOptions,
  onOutput: OutputSink,
): Promise<LanguagePlugin> {
  const plugin = spawnSupervised(file, [engineAddress], options);
  plugin.child.stderr?.setEncoding("utf8").on("data", (text: string) => onOutput("stderr", text));
  let timer: NodeJS.Timeout | undefined;
  const firstLine = new Promise<string | undefined>((resolve) => {
    timer = setTimeout(resolve, START_TIMEOUT_MS, undefined);
    let start: string | undefined = "";
    plugin.child.stdout?.setEncoding("utf8").on("data", (text: string) => {
      if (start === undefined) return onOutput("stdout", text);
      start += text;
      const end = start.length > LONGEST_FIRST_LINE && !start.includes("\n") ? start.length : start.indexOf("\n");
      if (end < 0) return;
      resolve(start.slice(0, end).trim());
      onOutput("stdout", start.slice(end + 1));
      start = undefined;
    });
  });
  const first = await Promise.race([firstLine, plugin.exited]).finally(() => clearTimeout(timer));
  if (typeof first === "string" && /^\d{1,5}$/.test(first)) return { address: `127.0.0.1:${first}`, process: plugin };

  await plugin.stop(0);
  let problem = "did not print its port within a minute";
  if (typeof first === "string") problem = `printed ${JSON.stringify(shorten(first, 200))} where its port should be`;
  else if (first) problem = `${describeExit(first)} before it was ready`;
  throw new UserError(`${basename(file)} ${problem}.`, { code: "program/language-plugin" });
}
