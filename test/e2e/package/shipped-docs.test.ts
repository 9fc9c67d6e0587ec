// The docs as a user finds them in node_modules.
import { readFileSync } from "node:fs";
import { join, posix } from "node:path";
import packlist from "npm-packlist";
import { expect, test } from "vitest";
import { repoRoot } from "../../support/files.js";

/** The list that `npm pack --dry-run` prints, without the time that it takes to compress the files. */
function packedFiles(folder: string): Promise<string[]> {
  const manifest = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  return packlist({ path: folder, package: manifest, isProjectRoot: true, edgesOut: new Map<string, never>() });
}

function relativeLinks(folder: string, page: string): string[] {
  const prose = readFileSync(join(folder, page), "utf8").replace(/```.*?```|`[^`\n]*`/gs, "");
  const links = prose.matchAll(/(?:\]\(|(?:src|href)=")(?!https?:)([^)"#]+)/g);
  return Array.from(links, ([, target]) => posix.join(posix.dirname(page), target));
}

test.each([".", "server/dist"])("every link in the package made from %s leads to a packed file", async (path) => {
  const folder = join(repoRoot, path);
  const files = await packedFiles(folder);
  expect(files).toContain("README.md");
  const isPacked = (target) => files.some((file) => file === target || file.startsWith(posix.join(target, "/")));
  const pages = files.filter((file) => file.endsWith(".md"));
  const links = pages.flatMap((page) => relativeLinks(folder, page).map((target) => ({ page, target })));
  expect(links.filter(({ target }) => !isPacked(target))).toEqual([]);
});
