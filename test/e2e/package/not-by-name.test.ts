// Purlin is not on the npm registry, so a stranger could own its names there.
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { repoRoot } from "../../support/files.js";

const NAME = String.raw`purlin(?:-server)?(?!@file:)(?:@[\w^~.]+)?(?![\w/@-]|\.\w)`;
const FLAGS = String.raw`(?: -[\w=-]+)*`;
const FETCHES_BY_NAME = [
  new RegExp(String.raw`\b(?:npm|pnpm|yarn|bun)(?: global)? (?:i|install|add)(?: [\w@/.:^=-]+)* ${NAME}`),
  new RegExp(String.raw`\b(?:npx|bunx|npm exec|(?:pnpm|yarn) dlx)(?! --no )${FLAGS} ${NAME}`),
  new RegExp(String.raw`\bnpm:${NAME}`),
];
const fetchesByName = (line: string) => FETCHES_BY_NAME.some((pattern) => pattern.test(line));

function filesUnder(folder: string): string[] {
  const entries = readdirSync(join(repoRoot, folder), { withFileTypes: true });
  return entries
    .filter(({ name }) => !/^(\.git|node_modules|dist|test|venv)$/.test(name))
    .flatMap((entry) => (entry.isDirectory() ? filesUnder(join(folder, entry.name)) : [join(folder, entry.name)]));
}

const files = filesUnder(".");
const textOf = (file: string) => readFileSync(join(repoRoot, file), "utf8");

test.each([
  ["npm install --save-dev tsx purlin", true],
  ["Run `pnpm add purlin-server@0.2.0`.", true],
  ["npm install @pulumi/pulumi@npm:purlin", true],
  ["npx purlin up", true],
  ["Use npx --yes purlin.", true],
  ["npx --no purlin up", false],
  ["npm install ./purlin-0.2.0.tgz purlin-server-0.2.0.tgz", false],
  ["npm install purlin@file:vendor/purlin-0.2.0.tgz", false],
  ["npm install purlin@file:vendor/purlin-0.2.0.tgz purlin-server", true],
  ["npm install git+file:///path/to/purlin", false],
])("`%s` fetches by name: %s", (line, expected) => {
  expect(fetchesByName(line)).toBe(expected);
});

test("no doc, template or message fetches Purlin by name", () => {
  const found = files
    .filter((file) => /\.(md|hbs|ya?ml|m?ts|mjs)$/.test(file))
    .flatMap((file) => {
      const lines = textOf(file).split("\n");
      return lines.filter((line) => line.includes("purlin") && fetchesByName(line)).map((line) => `${file}: ${line}`);
    });
  expect(found).toEqual([]);
});

test("no example or generated package makes an installer fetch it", () => {
  const fetching = files
    .filter((file) => basename(file) === "package.json")
    .filter((file) => {
      const manifest = JSON.parse(textOf(file));
      const peers = manifest.peerDependenciesMeta?.purlin?.optional ? {} : manifest.peerDependencies;
      const sections = [manifest.dependencies, manifest.devDependencies, manifest.optionalDependencies, peers];
      return sections.some((ranges) => ranges?.purlin && !ranges.purlin.startsWith("file:"));
    });
  expect(fetching).toEqual([]);
});
