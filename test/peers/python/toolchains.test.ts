// `package add` and `package rm` under each of Python's tools. pip is in project.test.ts.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, test } from "vitest";
import { condaPrefix } from "../../support/peers.js";
import { must } from "../../support/process.js";
import { project } from "../../support/project.js";

const SCHEMA = JSON.stringify({ name: "shop", version: "1.0.0", resources: { "shop:index:Shelf": {} } });
const PYPROJECT = '[project]\nname = "infra"\nversion = "1.0.0"\nrequires-python = ">=3.10,<4"\ndependencies = []\n';
const FIND = "import importlib.util as u; s = u.find_spec('pulumi_shop'); print(s and s.origin)";

test.each([
  ["uv", { "pyproject.toml": PYPROJECT }, "pyproject.toml"],
  ["uv", { "requirements.txt": "# Nothing yet" }, "requirements.txt"],
  ["poetry", { "pyproject.toml": `${PYPROJECT}[tool.poetry]\npackage-mode = false\n` }, "pyproject.toml"],
])("%s adds and removes a package, with %j", async (toolchain, files, manifest) => {
  const tools = join(await condaPrefix("uv", "poetry", "python=3.12"), "bin");
  const env = {
    PATH: tools + delimiter + process.env.PATH,
    UV_PYTHON_DOWNLOADS: "never",
    POETRY_KEYRING_ENABLED: "false",
    POETRY_VIRTUALENVS_IN_PROJECT: "true",
    CONDA_PREFIX: undefined,
    VIRTUAL_ENV: undefined,
  };
  const runtime = `name: proj\nruntime: { name: python, options: { toolchain: ${toolchain} } }\n`;
  const box = project({ "Pulumi.yaml": runtime, "shop.json": SCHEMA, ...files }, { env });
  const origin = async () =>
    (await must([join(box.dir, ".venv/bin/python"), "-c", FIND], { cwd: box.dir })).stdout.trim();
  await box.must("package", "add", "./shop.json");
  expect(await origin()).toBe(join(box.dir, "sdks/shop/pulumi_shop/__init__.py"));
  expect(box.read(manifest)).toContain("sdks/shop");
  // The project must work from another folder.
  expect(box.read(manifest)).not.toContain(box.dir);
  await box.must("package", "rm", "shop");
  expect(await origin()).toBe("None");
  expect(box.read(manifest)).not.toContain("shop");
  expect(existsSync(join(box.dir, "sdks"))).toBe(false);
});
