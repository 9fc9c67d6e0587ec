import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { Archive } from "@purlin/protocol/values";
import { create as createTar } from "tar";
import { expect, test } from "vitest";
import { scratch, writeFiles } from "../../../../test/support/files.js";
import { AssetHasher } from "./hasher.js";

function folderWith(links: Record<string, string>) {
  const folder = scratch();
  writeFiles(folder, { "app/main.js": "1", "app/deep/a": "2", "library/index.js": "3", "more/b": "4" });
  for (const [link, target] of Object.entries(links)) symlinkSync(target, join(folder, link));
  return folder;
}

const hashIn = async (folder: string, archive: Archive) =>
  (await new AssetHasher(folder).hash({ archive })).archive as Archive;

test("linked folders become members that a provider can pack, and their files count in the hash", async () => {
  const folder = folderWith({ "app/deep/lib": "../../library", "library/extra": "../more" });
  const archive = await hashIn(folder, new Archive({ path: "app" }));
  expect(archive.assets).toMatchObject({
    ".": { path: "app" },
    "deep/lib": { path: "library" },
    "deep/lib/extra": { path: "more" },
  });
  writeFiles(folder, { "more/b": "changed" });
  expect((await hashIn(folder, new Archive({ path: "app" }))).hash).not.toBe(archive.hash);
});

test("an archive whose own path is a link is sent by its real path, inside another too", async () => {
  const folder = folderWith({ current: "app" });
  const outer = await hashIn(folder, new Archive({ assets: { code: new Archive({ path: "current" }) } }));
  expect(outer.assets!.code).toEqual(await hashIn(folder, new Archive({ path: "app" })));
});

test.each([
  [{ "app/up": ".." }, "run in a circle"],
  [{ "app/lib": "../library", "library/back": "../app" }, "lib/back leads back"],
  [{ "app/deep/gone": "missing" }, "deep/gone leads nowhere"],
  [{ "app/self": "self" }, "self leads nowhere"],
])("%j is refused", async (links, message) => {
  await expect(hashIn(folderWith(links), new Archive({ path: "app" }))).rejects.toThrow(message);
});

test("a tar file with a link is refused inside another archive, which would lose the link", async () => {
  const folder = folderWith({ "app/lib": "../library" });
  createTar({ sync: true, cwd: folder, file: join(folder, "app.tar") }, ["app"]);
  const outer = new Archive({ assets: { code: new Archive({ path: "app.tar" }) } });
  await expect(hashIn(folder, outer)).rejects.toThrow("app/lib is a link");
});
