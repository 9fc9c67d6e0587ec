import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { Archive, Asset, Secret } from "@purlin/protocol/values";
import { expect, onTestFinished, test } from "vitest";
import { scratch, writeFiles } from "../../../../test/support/files.js";
import { awkwardArchives } from "../test-support/archives.js";
import { AssetHasher } from "./hasher.js";

const sha256 = (text: string) => createHash("sha256").update(text).digest("hex");

test("archives have the hashes that the Pulumi CLI gave them", async () => {
  const folder = scratch();
  const hashed = await new AssetHasher(folder).hash(awkwardArchives(folder));
  const hashes = Object.fromEntries(Object.entries(hashed).map(([name, archive]) => [name, (archive as Archive).hash]));
  expect(hashes).toEqual(JSON.parse(readFileSync(join(__dirname, "fixtures/pulumi-hashes.json"), "utf8")));
});

test("assets are hashed wherever they are, from text, files and URLs", async () => {
  const folder = scratch();
  writeFiles(folder, { "a b.txt": "file" });
  const server = createServer((request, response) =>
    response.writeHead(request.url === "/ok" ? 200 : 404).end("remote"),
  );
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => void server.close().closeAllConnections());
  const site = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  const hasher = new AssetHasher(folder);
  const hashed = await hasher.hash({
    list: [new Asset({}), new Asset({ uri: `${site}/ok` })],
    hidden: new Secret(new Asset({ path: "a b.txt" })),
    archive: new Archive({ assets: { inner: new Asset({ text: "text" }) } }),
  });
  expect(hashed).toMatchObject({
    list: [{ hash: sha256("") }, { hash: sha256("remote") }],
    hidden: { value: { path: "a b.txt", hash: sha256("file") } },
    archive: { assets: { inner: { hash: sha256("text") } } },
  });
  await expect(hasher.hash({ asset: new Asset({ uri: `${site}/gone` }) })).rejects.toThrow("answered 404");
});

test.each([
  [new Asset({ path: "missing" }), /asset "missing" cannot be read.*A relative path starts at/s],
  [new Asset({ path: "." }), /is a folder/],
  [new Asset({ uri: "ftp://127.0.0.1/x" }), /Only file, http and https/],
  [new Archive({ path: "plain.txt" }), /not a folder, nor a \.tar/],
  [new Archive({ assets: { inner: new Archive({ path: "broken.zip" }) } }), /archive cannot be read/],
])("what cannot be read is named (%#)", async (item, message) => {
  const folder = scratch();
  writeFiles(folder, { "plain.txt": "", "broken.zip": "not a zip file" });
  await expect(new AssetHasher(folder).hash({ item })).rejects.toThrow(message);
});
