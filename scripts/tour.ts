// `npm start`: takes examples/tour from its schema to deployed resources and back, in a temporary folder.
import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { root } from "./workspaces.js";

const scratch = mkdtempSync(join(tmpdir(), "purlin-tour-"));
const project = join(scratch, "tour");

// A home and a backend of its own, so that the user's stacks and settings play no part.
const env = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith("PULUMI_"))),
  PULUMI_HOME: join(scratch, "home"),
  PULUMI_BACKEND_URL: `file://${scratch}`,
  PULUMI_CONFIG_PASSPHRASE: "tour",
};

function explain(text: string): void {
  console.log(`\n━━ ${text}`);
}

function purlin(commandLine: string): void {
  console.log(`\n$ purlin ${commandLine}`);
  const args = [join(root, "dist/entries/src/bin/purlin.js"), ...commandLine.split(" ")];
  const { status } = spawnSync(process.execPath, args, { cwd: project, env, stdio: ["ignore", "inherit", "inherit"] });
  if (status !== 0) throw new Error(`\`purlin ${commandLine}\` failed.`);
}

function show(file: string): void {
  console.log(`\n$ cat ${file}\n${readFileSync(join(project, file), "utf8").trimEnd()}`);
}

function tour(): void {
  cpSync(join(root, "examples/tour"), project, { recursive: true });
  mkdirSync(join(project, "node_modules"));
  symlinkSync(root, join(project, "node_modules/purlin"), "junction");

  explain("1. Generate a typed SDK from a provider's schema");
  purlin("package gen-sdk schema.json --out sdk");

  explain("2. Preview a program that uses it");
  show("index.ts");
  purlin("stack init dev");
  purlin("preview");

  explain("3. Deploy it");
  purlin("up --yes --skip-preview");
  show("fiction-novels/moby-dick.json");

  explain("4. Change it");
  purlin("config set copies 3");
  purlin("up --yes --skip-preview --diff");
  show("fiction-novels/moby-dick.json");

  explain("5. Destroy it");
  purlin("destroy --yes --skip-preview");

  explain("That was examples/tour. To start a project of your own, see docs/getting-started.md.");
}

try {
  tour();
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
