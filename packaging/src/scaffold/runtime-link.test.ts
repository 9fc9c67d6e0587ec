import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { aliasSpec, ownSpec } from "./runtime-link.js";

function installedBy(spec: string) {
  const project = mkdtempSync(join(tmpdir(), "purlin-spec-"));
  onTestFinished(() => rmSync(project, { recursive: true }));
  writeFileSync(join(project, "package.json"), JSON.stringify({ dependencies: { purlin: spec } }));
  return { project, root: join(project, "node_modules", "purlin") };
}

test.each(["^0.2.0", "latest", "*"])("a new project does not ask a registry for the range %s", (range) => {
  const { root } = installedBy(range);
  expect([ownSpec(root), aliasSpec(ownSpec(root))]).toEqual([`file:${root}`, `file:${root}`]);
});

test("a new project gets Purlin from the same address or tarball", () => {
  const address = "git+https://git.example/purlin.git";
  expect(ownSpec(installedBy(address).root)).toBe(address);
  const { project, root } = installedBy("file:purlin.tgz");
  expect(ownSpec(root)).toBe(`file:${join(project, "purlin.tgz")}`);
});
