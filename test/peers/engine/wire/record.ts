import { readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { repoRoot, scratch, writeFiles } from "../../../support/files.js";
import { project, publishedSdk } from "../../../support/project.js";

export interface Request {
  readonly plugin: string;
  readonly method: string;
  readonly request: Record<string, any>;
}

/** The requests of each command, by the command's title. */
export type Recording = Record<string, Request[]>;

const NOW = ["--yes", "--skip-preview"];
const urnOf = (plugin: string, name: string) => `urn:pulumi:dev::proj::${plugin}:index:Item::${name}`;

/** Takes one stack through its life with a CLI, and returns what its providers were sent. */
export async function recordLifecycle(command: readonly string[]): Promise<Recording> {
  const bin = scratch();
  const log = join(bin, "requests.jsonl");
  for (const plugin of ["modern", "legacy"]) {
    const script = `#!/bin/sh\nexec node "${join(__dirname, "recorder.cjs")}" ${plugin} "$@"\n`;
    writeFiles(bin, { [`pulumi-resource-${plugin}`]: script });
  }
  symlinkSync(join(repoRoot, "dist/entries/src/bin/language-plugin.js"), join(bin, "pulumi-language-purlin"));
  const files = {
    "Pulumi.yaml": "name: proj\nruntime:\n  name: purlin\n  options:\n    typescript: false\n",
    "index.js": readFileSync(join(__dirname, "program.cjs")),
    "build/old.js": "old",
    edition: "1",
  };
  const env = { PATH: bin + delimiter + process.env.PATH, RECORDER_LOG: log, RECORDER_SDK: publishedSdk };
  const app = project(files, { command, env: { ...env, PULUMI_DISABLE_REGISTRY_RESOLVE: "true" } });

  const recording: Recording = {};
  async function record(title: string, ...args: string[]) {
    writeFileSync(log, "");
    await app.must(...args);
    let text = readFileSync(log, "utf8");
    for (const [name, place] of Object.entries({ PROJECT: app.dir, BACKEND: app.backend, HOME: app.home, BIN: bin })) {
      text = text.replaceAll(place, name);
    }
    const lines = text.split("\n").filter(Boolean);
    recording[title] = lines.map((line) => JSON.parse(line));
  }

  await app.must("stack", "init", "dev");
  const settings = ["modern:region=west", "legacy:region=east", "proj:own=1"].flatMap((pair) => ["--plaintext", pair]);
  await app.must("config", "set-all", ...settings, "--secret", "modern:token=one", "--secret", "legacy:token=two");
  await record("first update", "up", "--yes");

  rmSync(join(app.dir, "build/old.js"));
  app.write({ "build/new.js": "new", edition: "2" });
  await record("second update", "up", "--yes");
  app.write({ edition: "3" });
  await record("new region", "up", ...NOW, "--replace", urnOf("modern", "forced"));
  await record(
    "import",
    "import",
    "modern:index:Item",
    "stray",
    "lost",
    "--protect=false",
    "--generate-code=false",
    ...NOW,
  );

  rmSync(join(app.dir, "build"), { recursive: true });
  await record("quiet refresh", "refresh", ...NOW);
  app.write({ drift: "" });
  await record("refresh", "refresh", ...NOW);
  await record("destroy", "destroy", ...NOW);
  return recording;
}
