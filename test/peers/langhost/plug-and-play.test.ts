import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { npmPrefix } from "../../support/peers.js";
import { must, run } from "../../support/process.js";
import { project, purlinCommand } from "../../support/project.js";

const localPackage = (name: string, manifest: object, files: Record<string, string>) => ({
  [`vendor/${name}/package.json`]: JSON.stringify({ name, version: "1.0.0", ...manifest }),
  ...Object.fromEntries(Object.entries(files).map(([file, text]) => [`vendor/${name}/${file}`, text])),
});

test("a project that Yarn keeps in archives is checked and runs, under Yarn or not", async () => {
  const yarn = join(await npmPrefix("@yarnpkg/cli-dist@4"), "node_modules/.bin/yarn");
  const dependencies = { sizes: "file:./vendor/sizes", names: "file:./vendor/names" };
  const box = project({
    ...localPackage("units", {}, { "index.d.ts": "export declare const enum Unit { Giga = 9 }" }),
    ...localPackage(
      "sizes",
      { dependencies: { units: "file:../units" } },
      { "index.js": "exports.small = 2;", "index.d.ts": 'export const small: number; export { Unit } from "units";' },
    ),
    ...localPackage(
      "names",
      { type: "module", exports: "./i.js" },
      { "i.js": 'export const web = "web";', "i.d.ts": "export const web: string;" },
    ),
    "package.json": JSON.stringify({ name: "proj", dependencies }),
    "yarn.lock": "",
    "index.ts": `import { getStack } from "purlin"; import { small, Unit } from "sizes"; import { web } from "names";
      export const all = [getStack(), small, Unit.Giga, web];`,
  });
  rmSync(join(box.dir, "node_modules"), { recursive: true });
  const forYarn = { YARN_ENABLE_TELEMETRY: "0", YARN_ENABLE_NETWORK: "0", YARN_ENABLE_IMMUTABLE_INSTALLS: "false" };
  const options = { cwd: box.dir, env: { ...box.env, ...forYarn, YARN_GLOBAL_FOLDER: join(box.home, "yarn") } };
  await must([yarn, "install"], options);
  await box.must("stack", "init", "dev");

  expect((await box.must("up", "--yes", "--skip-preview")).output).not.toMatch(/warning/i);
  expect(await box.outputs()).toEqual({ all: ["dev", 2, 9, "web"] });

  box.write({ "index.ts": 'import { small } from "sizes";\nexport const size: string = small;' });
  const { output } = await run([yarn, "exec", ...purlinCommand, "preview"], options);
  expect(output).toMatch(/a type error\.\s+index\.ts:2:14: Type 'number' is not assignable/);
});
