// Rewrites the committed generated files. With --check, fails if any of them is stale.
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, normalize, sep } from "node:path";
import { filesUnder, root, workspaceScripts } from "./workspaces.js";

/** What the `generate` export of a `WORKSPACE/scripts/generate*.ts` script returns. */
export interface Generated {
  /** Contents by path from the repository's root. */
  readonly files: ReadonlyMap<string, string>;
  /** Folders that hold nothing but these files. */
  readonly folders?: readonly string[];
}

const OF_THE_WHOLE = ["generate-api-report.ts", "generate-error-codes.ts"];

function bringUpToDate({ files, folders = [] }: Generated, write: boolean): string[] {
  const wanted = new Set([...files.keys()].map(normalize));
  const present = folders.flatMap((folder) => filesUnder(join(root, folder)).map((name) => join(folder, name)));
  const orphans = present.filter((file) => !wanted.has(file));
  const outdated = [...files].filter(([file, text]) => {
    return !existsSync(join(root, file)) || readFileSync(join(root, file), "utf8") !== text;
  });
  if (write) {
    for (const file of orphans) rmSync(join(root, file));
    for (const [file, text] of outdated) {
      mkdirSync(dirname(join(root, file)), { recursive: true });
      writeFileSync(join(root, file), text);
    }
  }
  return [...orphans, ...outdated.map(([file]) => file)];
}

async function main(args: readonly string[]): Promise<void> {
  const check = args.includes("--check");
  const only = args.filter((arg) => !arg.startsWith("--"));
  for (const script of [...workspaceScripts("generate"), ...OF_THE_WHOLE.map((name) => join(__dirname, name))]) {
    if (only.length > 0 && !only.some((workspace) => script.includes(join(sep, workspace, "scripts")))) continue;
    const { generate } = require(script) as { generate: () => Generated | Promise<Generated> };
    for (const file of bringUpToDate(await generate(), !check)) {
      console.log(check ? `${file} is stale. Run \`npm run generate\`.` : `Updated ${file}`);
      if (check) process.exitCode = 1;
    }
  }
}

void main(process.argv.slice(2));
