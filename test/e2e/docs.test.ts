import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { expect, test } from "vitest";
import { blocksOf } from "../support/doc-blocks.js";
import { linkPackage, repoRoot, writeFiles } from "../support/files.js";
import { run } from "../support/process.js";
import { project } from "../support/project.js";

const docs = readdirSync(join(repoRoot, "docs")).map((name) => `docs/${name}`);
const examples = readdirSync(join(repoRoot, "examples")).map((name) => `examples/${name}/README.md`);
const pages = ["README.md", "CONTRIBUTING.md", ...docs, ...examples].filter(
  (page) => page.endsWith(".md") && existsSync(join(repoRoot, page)),
);

// Its code imports the SDK of a real provider, so test/peers/terraform deploys it instead.
const TERRAFORM_PAGE = "docs/terraform-providers.md";

const textOf = (page: string) => readFileSync(join(repoRoot, page), "utf8");
const proseOf = (page: string) => textOf(page).replace(/```.*?```|`[^`\n]*`/gs, "");

test("every link leads to a file", () => {
  const broken = pages.flatMap((page) => {
    const targets = [...proseOf(page).matchAll(/\]\((?!https?:)([^)#]+)/g)].map(([, target]) => target);
    return targets
      .filter((target) => !existsSync(join(repoRoot, dirname(page), target)))
      .map((target) => `${page}: ${target}`);
  });
  expect(broken).toEqual([]);
});

/** The anchors that GitHub gives a page's headings. */
function anchorsOf(page: string) {
  const headings = textOf(page)
    .replace(/```.*?```/gs, "")
    .matchAll(/^#+ (.*)$/gm);
  const anchorFor = (title: string) => title.toLowerCase().replace(/[^\p{L}\p{N} _-]/gu, "");
  return [...headings].map(([, title]) => anchorFor(title).replaceAll(" ", "-"));
}

test("every link to a section leads to a heading", () => {
  const broken = pages.flatMap((page) =>
    [...proseOf(page).matchAll(/\]\((?!https?:)([^)#]*)#([^)]+)\)/g)]
      .filter(([, file, anchor]) => !anchorsOf(file ? join(dirname(page), file) : page).includes(anchor))
      .map(([, file, anchor]) => `${page}: ${file}#${anchor}`),
  );
  expect(broken).toEqual([]);
});

test("the README links every page of the manual", () => {
  const unlisted = docs.filter((page) => page.endsWith(".md") && !textOf("README.md").includes(`](${page}`));
  expect(unlisted).toEqual([]);
});

// A block that starts with `// NAME.ts` is saved under that name, so that the page's other blocks can import it.
test("every TypeScript block compiles", async () => {
  const { dir } = project({ "package.json": '{ "type": "module" }' });
  linkPackage(dir, "@pulumi/pulumi", repoRoot);
  for (const name of ["@types/node", "vitest"]) linkPackage(dir, name, join(repoRoot, "node_modules", name));
  for (const page of pages.filter((name) => name !== TERRAFORM_PAGE)) {
    for (const [index, code] of blocksOf(page, "ts").entries()) {
      const name = /^\/\/ ([\w./-]+\.ts)\b/.exec(code)?.[1] ?? `block${index + 1}.ts`;
      writeFiles(dir, { [join(dirname(page), basename(page, ".md"), name)]: code });
    }
  }
  const compilerOptions = {
    strict: true,
    noEmit: true,
    skipLibCheck: true,
    target: "es2022",
    module: "preserve",
    types: ["node"],
  };
  writeFiles(dir, {
    "tsconfig.json": JSON.stringify({ compilerOptions: { ...compilerOptions, moduleDetection: "force" } }),
  });
  expect(await run([join(repoRoot, "node_modules/.bin/tsc")], { cwd: dir })).toMatchObject({ code: 0, output: "" });
});

test("the program of the first guide deploys", async () => {
  const page = "docs/getting-started.md";
  const app = project({ "Pulumi.yaml": blocksOf(page, "yaml")[0], "index.ts": blocksOf(page, "ts")[0] });
  await app.must("stack", "init", "dev");
  await app.must("up", "--yes", "--skip-preview");
  expect(app.read("app.env")).toBe(`REGION=local\nPASSWORD=${(await app.outputs()).adminPassword}\n`);
});
