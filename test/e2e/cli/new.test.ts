import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratch, writeFiles } from "../../support/files.js";
import { must, run } from "../../support/process.js";
import { project, purlinCommand } from "../../support/project.js";

const { env } = project();

test("each template works as it is made, and install restores the SDKs", async () => {
  const base = scratch();
  const site = join(base, "My Site");
  const purlin = (cwd, ...args) => must([...purlinCommand, ...args], { cwd, env });
  await purlin(base, "new", "--dir", "My Site", "--config", "greeting=Hi");
  expect(existsSync(join(site, "node_modules/@types"))).toBe(false);
  await purlin(base, "new", "provider", "--dir", "notes");
  await purlin(base, "new", "component", "--dir", "pages");
  await purlin(site, "package", "add", "../notes");
  await purlin(site, "package", "add", "../pages");
  writeFiles(site, {
    "index.ts": `${readFileSync(join(site, "index.ts"), "utf8")}
      import { Note } from "notes";
      import { Site } from "pages";
      new Note("memo", { path: "memo.txt", text: "noted" });
      new Site("web", { folder: "public", text: "welcome" });
    `,
  });
  rmSync(join(site, "sdks"), { recursive: true });
  await must([...purlinCommand, "install"], { cwd: site, env: { ...env, PATH: `${fakeNpm()}:${env.PATH}` } });
  await purlin(site, "up", "--skip-preview");
  const read = (file) => readFileSync(join(site, file), "utf8");
  expect(["dev.txt", "memo.txt", "public/index.txt"].map(read)).toEqual(["Hi from my-site\n", "noted", "welcome"]);
  expect(read("npm-was-run")).toMatch(/^install/);
  const about = JSON.parse((await purlin(site, "about", "--json")).stdout);
  expect(about).toMatchObject({ currentStack: { name: "dev" }, errors: [] });
});

/** The real one would need a registry. */
function fakeNpm() {
  const folder = scratch();
  writeFiles(folder, { npm: '#!/bin/sh\necho "$@" > npm-was-run\n' });
  return folder;
}

test("new keeps what is in the folder", async () => {
  const cwd = scratch();
  const manifest = '{\n\t"dependencies": { "purlin": "file:../purlin.tgz" }\n}\n';
  writeFiles(cwd, { "package.json": manifest, "index.ts": "// mine" });
  const create = [...purlinCommand, "new", "--generate-only", "--name", "no", "--description", "a: #b"];
  expect(await run(create, { cwd, env })).toMatchObject({ code: 1, stderr: expect.stringContaining("has index.ts") });
  await must([...create, "--force"], { cwd, env });
  expect(readFileSync(join(cwd, "package.json"), "utf8")).toContain(manifest.slice(0, -3));
  expect(readFileSync(join(cwd, "Pulumi.yaml"), "utf8")).toBe('name: "no"\ndescription: "a: #b"\nruntime: nodejs\n');
});
