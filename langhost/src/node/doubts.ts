// Why a Node program's run may not show all that its source declares.
import { relative } from "node:path";
import { UserError } from "../error-codes.js";
import type { StaleOutput } from "../loader/stale-output.js";

export function staleOutputDoubt(projectDir: string, stale: StaleOutput): UserError {
  const [output, source] = [stale.output, stale.source].map((file) => relative(projectDir, file));
  return new UserError(`${output} ran, but its source ${source} has changed since it was compiled.`, {
    code: "program/stale-output",
    fix: `Compile again. If the compiler has nothing to do, run \`touch ${output}\`. Or let Purlin run the TypeScript.`,
  });
}

export function twoEntriesDoubt(projectDir: string, entry: string, hidden: string): UserError {
  const [ran, other] = [entry, hidden].map((file) => relative(projectDir, file));
  return new UserError(`${ran} ran, but the program may be ${other}.`, {
    code: "program/two-entries",
    fix: `Delete the one that is not the program, or name the program with "main" in Pulumi.yaml.`,
  });
}
