import { join } from "node:path";
import { expect, test } from "vitest";
import { scratch, writeFiles } from "../../../test/support/files.js";
import { pulumiName } from "../packed/platforms.js";
import { binaryArchives } from "../release/archives.js";
import { findBuilds } from "./builds.js";

const SHOP = { name: "shop", version: "1.2.0" };
const elf = (cpu: string) => Buffer.from(`7f454c46${"00".repeat(14)}${cpu}00`, "hex");
const MAC_ARM = Buffer.from("cffaedfe0c000001", "hex");
const WINDOWS_X64 = Buffer.from(`4d5a${"00".repeat(58)}40000000504500006486`, "hex");

async function buildsIn(files: Record<string, string | Buffer>, folder = scratch()) {
  writeFiles(folder, files);
  const builds = await findBuilds(folder, SHOP, scratch());
  return {
    builds,
    found: Object.fromEntries(builds.map((build) => [pulumiName(build.platform), [...build.files.keys()]])),
  };
}

test("builds are folders, lone files and archives with a platform in their names", async () => {
  const folder = scratch();
  const { builds } = await buildsIn({ "linux-aarch64/pulumi-resource-shop": elf("b7"), "linux-aarch64/@notes": "" });
  await binaryArchives(folder, SHOP, builds);
  const { found } = await buildsIn(
    {
      "shop_linux_amd64_v1/pulumi-resource-shop": elf("3e"),
      "shop_linux_amd64_v1/data/table.txt": "",
      "pulumi-resource-shop-darwin-arm64": MAC_ARM,
      "pulumi-resource-shop-windows-amd64.exe": WINDOWS_X64,
      "pulumi-resource-shop-v1.1.0-darwin-amd64.tar.gz": "of another version",
      "pulumi-resource-shop-darwin-arm64.sig": "a signature",
    },
    folder,
  );
  expect(found).toEqual({
    "darwin-arm64": ["pulumi-resource-shop"],
    "linux-amd64": ["data/table.txt", "pulumi-resource-shop"],
    "linux-arm64": ["@notes", "pulumi-resource-shop"],
    "windows-amd64": ["pulumi-resource-shop.exe"],
  });
});

test.each([
  [{ "linux-amd64/README": "" }, "for linux-amd64 is missing"],
  [{ "linux-amd64/pulumi-resource-shop": "" }, "is not a program"],
  [{ "linux-arm64/pulumi-resource-shop": elf("3e") }, "was built for linux-amd64"],
  [{ "darwin-arm64/pulumi-resource-shop": elf("b7") }, "was built for linux-arm64"],
  [{ "linx-amd64/pulumi-resource-shop": elf("3e") }, "no known platform"],
  [{ "linux-amd64/pulumi-resource-shop": elf("3e"), "linux-x64/pulumi-resource-shop": elf("3e") }, "Keep one"],
  [{ "pulumi-resource-shop-v1.2.0-linux-amd64.tar.gz": "cut short" }, "cannot be unpacked"],
  [{ [join("docs", "index.md")]: "" }, "no build of shop 1.2.0"],
])("%# is refused", async (files, words) => {
  await expect(buildsIn(files)).rejects.toThrow(words);
});
