import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { portabilityNotice, portableSpec } from "./portable-spec.js";

function besideTarball() {
  const base = mkdtempSync(join(tmpdir(), "purlin-portable-"));
  onTestFinished(() => rmSync(base, { recursive: true }));
  const tarball = join(base, "purlin.tgz");
  writeFileSync(tarball, "");
  return { base, tarball, dir: join(base, "site") };
}

test("a tarball from outside the project is copied into it", () => {
  const { tarball, dir } = besideTarball();
  const { spec, copy } = portableSpec(`file:${tarball}`, dir);
  expect([spec, copy]).toEqual(["file:vendor/purlin.tgz", { from: tarball, to: "vendor/purlin.tgz" }]);
  expect(portabilityNotice(spec, dir)).toBeUndefined();
});

test("a tarball in the same repository is named by a relative path", () => {
  const { base, tarball, dir } = besideTarball();
  mkdirSync(join(base, ".git"));
  expect(portableSpec(`file:${tarball}`, dir)).toEqual({ spec: "file:../purlin.tgz" });
  expect(portabilityNotice("file:../purlin.tgz", dir)).toBeUndefined();
});

test.each(["file:/src/purlin", "file:../gone.tgz", "git+file:///src/purlin"])("%s stays, with a notice", (spec) => {
  const { dir } = besideTarball();
  expect(portableSpec(spec, dir)).toEqual({ spec });
  expect(portabilityNotice(spec, dir)).toContain("another machine");
});

test("an address needs no notice", () => {
  expect(portabilityNotice("git+https://git.example/purlin.git", besideTarball().dir)).toBeUndefined();
});
