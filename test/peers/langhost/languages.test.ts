// Programs on Pulumi's own Python and Go SDKs, with no language plugin installed.
import { existsSync, mkdirSync, symlinkSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { findExecutable } from "@purlin/support/processes";
import { describe, expect, test } from "vitest";
import { repoRoot, scratch, writeFiles } from "../../support/files.js";
import { goModuleFiles, pathWithGo } from "../../support/go.js";
import { cached, condaPrefix } from "../../support/peers.js";
import { must } from "../../support/process.js";
import { project } from "../../support/project.js";
import { SITE_COMPONENT } from "../../support/site-component.js";

const SDK_VERSION = "3.248.0";
const UP = ["up", "--yes", "--skip-preview"];

const PYTHON_PROGRAM = `import os, sys
import pulumi

config = pulumi.Config()
pulumi.CustomResource("system:index:File", "token", {"path": "token.txt", "content": config.require_secret("token")})
if os.environ.get("CRASH") == "throw":
    raise ValueError("on purpose")
if os.environ.get("CRASH") == "exit":
    sys.exit(0)
page = pulumi.ComponentResource("site:index:Page", "page", {"title": config.require("title"), "path": None}, remote=True)
pulumi.export("path", page.path)
pulumi.export("token", config.require_secret("token"))
`;

const GO_PROGRAM = `package main

import (
	"os"

	"github.com/pulumi/pulumi/sdk/v3/go/pulumi"
	"github.com/pulumi/pulumi/sdk/v3/go/pulumi/config"
)

type file struct{ pulumi.CustomResourceState }

type page struct {
	pulumi.ResourceState
	Path pulumi.StringOutput \`pulumi:"path"\`
}

func main() {
	pulumi.Run(func(ctx *pulumi.Context) error {
		token := config.RequireSecret(ctx, "token")
		inputs := pulumi.Map{"path": pulumi.String("token.txt"), "content": token}
		if err := ctx.RegisterResource("system:index:File", "token", inputs, &file{}); err != nil {
			return err
		}
		switch os.Getenv("CRASH") {
		case "throw":
			panic("on purpose")
		case "exit":
			os.Exit(0)
		}
		var home page
		title := pulumi.Map{"title": pulumi.String(config.Require(ctx, "title"))}
		err := ctx.RegisterRemoteComponentResource("site:index:Page", "page", title, &home)
		ctx.Export("path", home.Path)
		ctx.Export("token", token)
		return err
	})
}
`;

/** A PATH with this tool on it, from conda-forge if the machine has none. */
async function pathWith(tool: string, condaPackage: string) {
  const folder = dirname(findExecutable(tool, process.env) ?? join(await condaPrefix(condaPackage), "bin", tool));
  return [folder, process.env.PATH].join(delimiter);
}

const projectFile = (runtime: string) => `name: proj\nruntime: ${runtime}\npackages:\n  site: ./site\n`;
const WITH_VIRTUALENV = "{ name: python, options: { virtualenv: venv } }";

async function pythonProject() {
  const env = { PATH: await pathWith("python3", "python=3.12") };
  const files = { "Pulumi.yaml": projectFile(WITH_VIRTUALENV), "requirements.txt": `pulumi==${SDK_VERSION}\n` };
  const installed = await cached([`python-pulumi==${SDK_VERSION}`], async (folder) => {
    writeFiles(folder, { ...files, "Pulumi.yaml": `name: proj\nruntime: ${WITH_VIRTUALENV}\n` });
    await project({}, { env }).must("install", "--cwd", folder);
  });
  const box = project({ ...SITE_COMPONENT, ...files, "__main__.py": PYTHON_PROGRAM }, { env });
  symlinkSync(join(installed, "venv"), join(box.dir, "venv"));
  return box;
}

async function goProject() {
  const files = { ...(await goModuleFiles()), "Pulumi.yaml": projectFile("go"), "main.go": GO_PROGRAM };
  return project({ ...SITE_COMPONENT, ...files }, { env: { PATH: await pathWithGo() } });
}

test.each([
  ["Python", pythonProject, /__main__\.py", line 7[^]*ValueError: on purpose/],
  ["Go", goProject, /panic: on purpose/],
])("a %s program uses our provider and a TypeScript component", async (_name, makeProject, crashReport) => {
  const box = await makeProject();
  await box.must("stack", "init", "dev");
  await box.must("config", "set", "--secret", "token", "hunter2");
  await box.must("config", "set", "title", "Hello");
  await box.must("preview");
  expect(existsSync(join(box.dir, "page.html"))).toBe(false);

  expect((await box.must(...UP)).output).not.toContain("hunter2");
  expect([box.read("token.txt"), box.read("page.html")]).toEqual(["hunter2", "<h1>Hello</h1>"]);
  expect(await box.outputs()).toEqual({ path: "page.html", token: "hunter2" });
  expect(JSON.stringify(await box.resources())).not.toContain("hunter2");

  await box.must(...UP, "-c", "title=Changed");
  for (const [how, report] of [
    ["throw", crashReport],
    ["exit", /before it had finished/],
  ] as const) {
    box.env.CRASH = how;
    const { code, output } = await box.run(...UP);
    expect(code).not.toBe(0);
    expect(output).toMatch(report);
    expect(output).not.toContain(repoRoot);
    expect(box.read("page.html")).toBe("<h1>Changed</h1>");
  }

  await box.must("destroy", "--yes");
  expect(["token.txt", "page.html"].filter((name) => existsSync(join(box.dir, name)))).toEqual([]);
});

describe("what is missing comes with the command to run", () => {
  async function failure(files: Record<string, string>, env = {}) {
    const box = project(files, { env });
    await box.must("stack", "init", "dev");
    return { box, preview: async () => (await box.run("preview")).output };
  }

  test("Python, its virtual environment and its SDK", async () => {
    const { box, preview } = await failure({ "Pulumi.yaml": "name: proj\nruntime: python\n" }, { PATH: scratch() });
    expect(await preview()).toContain("Install Python 3");
    box.env.PATH = await pathWith("python3", "python=3.12");
    box.write({ "Pulumi.yaml": `name: proj\nruntime: ${WITH_VIRTUALENV}\n` });
    expect(await preview()).toContain("Run `purlin install`");
    mkdirSync(join(box.dir, "venv"));
    await must(["python3", "-m", "venv", "--without-pip", "venv"], { cwd: box.dir, env: box.env });
    expect(await preview()).toContain("-m pip install pulumi");
  });

  test("Go and its module", async () => {
    const files = { "Pulumi.yaml": "name: proj\nruntime: go\n", "go.mod": "module a\n", "main.go": GO_PROGRAM };
    const { box, preview } = await failure(files, { PATH: scratch() });
    expect(await preview()).toContain("Install Go");
    box.env.PATH = await pathWithGo();
    expect(await preview()).toContain("Run `go mod tidy`");
  });
});
