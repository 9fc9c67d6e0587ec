// Several projects on one backend and one ledger, for `--all`.
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { writeFiles } from "./files.js";
import { ledgerProgram, ledgerProject } from "./ledger.js";
import { must, run } from "./process.js";
import { purlinCommand, type ProjectOptions } from "./project.js";

export const ALL = ["--all", "--stack", "dev"];

/** In a program, `from(project)` is a reference to that project's stack. */
export async function ledgerGroup(programs: Record<string, string>, options: ProjectOptions = {}) {
  const root = ledgerProject("", options);
  rmSync(join(root.dir, "Pulumi.yaml"));
  const placeOf = (name: string) => ({ cwd: join(root.dir, name), env: root.env });
  const edit = (name: string, body: string) => {
    const prelude = "const from = (project) => new pulumi.StackReference(`organization/${project}/dev`);";
    writeFiles(join(root.dir, name), { ...ledgerProgram(`${prelude}\n${body}`), "package.json": "{}" });
  };
  let keyFile: string | undefined;
  for (const [name, body] of Object.entries(programs)) {
    edit(name, body);
    writeFiles(join(root.dir, name), { "Pulumi.yaml": `name: ${name}\nruntime: nodejs\n` });
    // With one salt, a run derives one key.
    if (keyFile) writeFiles(join(root.dir, name), { "Pulumi.dev.yaml": keyFile });
    await must([...purlinCommand, "stack", "init", "dev"], placeOf(name));
    keyFile ??= readFileSync(join(root.dir, name, "Pulumi.dev.yaml"), "utf8");
  }
  return {
    ...root,
    edit,
    placeOf,
    runIn: (name: string, ...args: string[]) => run([...purlinCommand, ...args], placeOf(name)),
  };
}
