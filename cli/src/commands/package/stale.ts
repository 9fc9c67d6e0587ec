// `--check`, of the commands that generate into a folder.
import type { GeneratedSdk } from "@purlin/packaging";
import { UserError } from "../../error-codes.js";
import { flag, type Context } from "../../kit/index.js";
import { counted } from "./request.js";

const MOST_FILES_LISTED = 10;

export const checkFlag = flag.boolean("Write nothing, and fail if the folder is stale");

export function reportCheck(
  context: Context,
  folder: string,
  changes: Pick<GeneratedSdk, "outdated" | "obsolete">,
): void {
  const files = [
    ...changes.outdated.map((path) => `${path} is missing or differs`),
    ...changes.obsolete.map((path) => `${path} is left over`),
  ];
  if (files.length === 0) return context.print(`${folder} is up to date.`);
  const lines = files.slice(0, MOST_FILES_LISTED).map((line) => `\n  ${line}`);
  throw new UserError(`${folder} is stale in ${counted(files.length, "file")}:${lines.join("")}`, {
    code: "package/stale",
    fix: "Run the same command without --check.",
  });
}
