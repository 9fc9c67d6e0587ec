// Each tool makes a real environment. A program with no `pulumi` in it then says which interpreter was chosen.
import { delimiter, join } from "node:path";
import { expect, test } from "vitest";
import { condaPrefix } from "../../support/peers.js";
import { must } from "../../support/process.js";
import { project } from "../../support/project.js";

const pyproject = (name: string, more = "") =>
  `[project]\nname = "${name}"\nversion = "1.0.0"\nrequires-python = ">=3.10"\n${more}`;
const WORKSPACE = pyproject("shop", '[tool.uv.workspace]\nmembers = ["infra"]\n');
const POETRY = pyproject("shop", "[tool.poetry]\npackage-mode = false\n");

async function installed(toolchain: string, files: Record<string, string>, env = {}) {
  const tools = join(await condaPrefix("uv", "poetry", "python=3.12"), "bin");
  const projectFile = (options: string) => ({
    "Pulumi.yaml": `name: proj\nruntime: { name: python, options: { ${options} } }\n`,
  });
  const offline = {
    UV_OFFLINE: "1",
    UV_PYTHON_DOWNLOADS: "never",
    POETRY_KEYRING_ENABLED: "false",
    CONDA_PREFIX: undefined,
    VIRTUAL_ENV: undefined,
  };
  const box = project(
    { ...projectFile(`toolchain: ${toolchain}`), "__main__.py": "", ...files },
    { folder: "repo/infra", env: { PATH: tools + delimiter + process.env.PATH, ...offline, ...env } },
  );
  box.env.POETRY_CACHE_DIR = join(box.home, "poetry");
  await box.must("stack", "init", "dev");
  expect((await box.run("preview")).output).toMatch(/no virtual environment[^]*purlin install/);
  await box.must("install", "--no-plugins");
  // From here on, the lock file says which tool it is.
  box.write(projectFile(""));
  const { output } = await box.run("preview");
  return { box, environment: /is not installed for (.*)\/bin\/python/.exec(output)?.[1] ?? output };
}

test.each([
  ["a project above the program", { "../pyproject.toml": pyproject("shop") }, {}, "../.venv"],
  ["a member of a workspace", { "../pyproject.toml": WORKSPACE, "pyproject.toml": pyproject("infra") }, {}, "../.venv"],
  [
    "a project inside another",
    { "../pyproject.toml": pyproject("shop"), "../uv.lock": "", "pyproject.toml": pyproject("infra") },
    {},
    ".venv",
  ],
  ["its variable", { "../pyproject.toml": pyproject("shop") }, { UV_PROJECT_ENVIRONMENT: "envs/a" }, "../envs/a"],
])("uv's environment is found for %s", async (_name, files, env, folder) => {
  const { box, environment } = await installed("uv", files, env);
  expect(environment).toBe(join(box.dir, folder));
});

test("Poetry's environment is the one that Poetry names", async () => {
  const { box, environment } = await installed("poetry", { "../pyproject.toml": POETRY });
  const { stdout } = await must(["poetry", "env", "info", "--path"], { cwd: box.dir, env: box.env });
  expect(environment).toBe(stdout.trim());
  expect(environment).toContain(box.home);
});
