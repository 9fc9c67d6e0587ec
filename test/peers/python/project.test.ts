// A Python project from `new` to `destroy`, with nothing of Pulumi's on PATH.
import { cpSync, existsSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { repoRoot } from "../../support/files.js";
import { project } from "../../support/project.js";
import { borrowingEnvironment, pythonInterpreter, pythonTypeErrors } from "../../support/python.js";
import { SITE_COMPONENT } from "../../support/site-component.js";
import { providerBinary } from "../../support/terraform.js";

const UP = ["up", "--yes", "--skip-preview"];

const PROGRAM = `import pulumi
import pulumi_random as random
import pulumi_site as site

word = random.String("word", length=6, special=False, keepers={"round_number": "1"})
page = site.Page("page", title=word.result)
path: pulumi.Output[str] = page.path
pulumi.export("word", word.result)
pulumi.export("path", path)
`;

test("a typed program deploys a Terraform provider's resource and a TypeScript component", async () => {
  const box = project(SITE_COMPONENT);
  rmSync(join(box.dir, "Pulumi.yaml"));
  await box.must("new", "program", "--language", "python", "--name", "proj", "--yes");
  const interpreter = await borrowingEnvironment(join(box.dir, "venv"));
  const added = await box.must("package", "add", "terraform-provider", await providerBinary("random"));
  expect(added.output).toContain("import pulumi_random as random");
  await box.must("package", "add", "./site");
  expect(box.read("requirements.txt")).toMatch(/^pulumi.*\n-e \.\/sdks\/random\n-e \.\/sdks\/site\n$/);
  box.write({ "__main__.py": PROGRAM, "wrong.py": 'import pulumi_site\npulumi_site.Page("page", title=1)\n' });
  await box.must(...UP);
  const { word, path } = await box.outputs();
  expect(box.read(path)).toBe(`<h1>${word}</h1>`);

  // The code that `import` prints is added to the program, and changes nothing.
  await box.must(
    "import",
    "random:index/integer:Integer",
    "2nd number",
    "5,1,9",
    "--yes",
    "--protect=false",
    "--out",
    "__main__.py",
  );
  expect(box.read("__main__.py")).toContain(
    '_2nd_number = random.Integer(\n    "2nd number",\n    max=9,\n    min=1,\n)',
  );
  const errors = await pythonTypeErrors(box.dir, ["__main__.py", "wrong.py"], interpreter);
  expect(errors.mypy).toEqual([expect.stringMatching(/^wrong\.py:2:/)]);
  expect(new Set(errors.pyright.map((error) => error.split(": ")[0]))).toEqual(new Set(["wrong.py:2"]));

  // As on a new clone.
  rmSync(join(box.dir, "sdks"), { recursive: true });
  expect((await box.run("preview")).output).toMatch(/No module named 'pulumi_random'\n.*run `purlin install`/);
  await box.must("install");
  await box.must("preview", "--expect-no-changes");
  expect((await box.must("package", "ls")).stdout).toMatch(/random .*pulumi_random[^]*site .*pulumi_site/);

  await box.must("destroy", "--yes", "--skip-preview");
  await box.must("package", "rm", "site");
  expect(box.read("requirements.txt")).not.toContain("site");
  expect(existsSync(join(box.dir, "sdks/site"))).toBe(false);
});

test("the example's dynamic provider creates, updates and deletes a file", async () => {
  const box = project();
  cpSync(join(repoRoot, "examples/python-dynamic-files"), box.dir, { recursive: true });
  symlinkSync(dirname(dirname(await pythonInterpreter())), join(box.dir, "venv"));
  box.env.PATH = "/nowhere";
  const file = join(box.dir, "greeting.txt");
  await box.must("stack", "init", "dev");
  await box.must(...UP);
  expect(readFileSync(file, "utf8")).toBe("Hello");
  expect((await box.must(...UP, "--config", "content=Goodbye")).output).toContain("1 updated");
  expect(readFileSync(file, "utf8")).toBe("Goodbye");
  await box.must("destroy", "--yes", "--skip-preview");
  expect(existsSync(file)).toBe(false);
});
