// The hashes that the engine's unit test expects are those of the Pulumi CLI.
import { symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, test } from "vitest";
import { awkwardArchives } from "../../../deploy/engine/src/test-support/archives.js";
import { repoRoot, scratch } from "../../support/files.js";
import { pulumiCli } from "../../support/peers.js";
import { project } from "../../support/project.js";

const PROGRAM = `
const { asset } = require("purlin");
const mapValues = (map, convert) => Object.fromEntries(Object.entries(map).map(([key, value]) => [key, convert(value)]));
function revive({ text, path, assets }) {
  if (assets) return new asset.AssetArchive(mapValues(assets, revive));
  return path ? new asset.FileArchive(path) : new asset.StringAsset(text);
}
module.exports = mapValues(JSON.parse(require("node:fs").readFileSync("archives.json")), revive);
`;

test("the Pulumi CLI gives awkward archives the recorded hashes", async () => {
  const bin = scratch();
  symlinkSync(join(repoRoot, "dist/entries/src/bin/language-plugin.js"), join(bin, "pulumi-language-purlin"));
  const options = { command: [await pulumiCli()], env: { PATH: [bin, process.env.PATH].join(delimiter) } };
  const box = project({ "Pulumi.yaml": "name: proj\nruntime: purlin\n", "index.js": PROGRAM }, options);
  box.write({ "archives.json": JSON.stringify(awkwardArchives(box.dir)) });
  await box.must("stack", "init", "dev");
  await box.must("up", "--yes", "--skip-preview");

  const [{ outputs }] = await box.resources();
  const hashes = Object.fromEntries(Object.keys(outputs).map((name) => [name, outputs[name].hash]));
  await expect(`${JSON.stringify(hashes, undefined, 2)}\n`).toMatchFileSnapshot(
    join(repoRoot, "deploy/engine/src/assets/fixtures/pulumi-hashes.json"),
  );
});
