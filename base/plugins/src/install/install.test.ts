import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { writeFiles } from "../../../../test/support/files.js";
import { acquirePlugin, installedPlugins, type DownloadProgress } from "../index.js";
import { archive, machine, SHOP, shopArchiveName, web, type Entry } from "../test-support/plugins.js";
import { installPlugin, PLATFORM } from "./index.js";

const GOOD = archive(SHOP);
const FILE = shopArchiveName("1.2.3");
const FOLDER = "resource-shop-v1.2.3";
const FROM_SERVER = { name: "shop", version: "1.2.3", downloadUrl: "https://files.test" };
const SERVED = `https://files.test/${FILE}`;
const ACME = "https://git.test/repos/acme/pulumi-shop/releases";
const ACME_RELEASE = {
  [`${ACME}/latest`]: { tag_name: "v1.2.3" },
  [`${ACME}/tags/v1.2.3`]: { assets: [{ name: FILE, url: `${ACME}/assets/7` }] },
  [`${ACME}/assets/7`]: GOOD,
};
const GITLAB = "https://lab.test/api/v4/projects/42/releases";
const OVERRIDE = {
  PULUMI_PLUGIN_DOWNLOAD_URL_OVERRIDES: "^github://api.github.com/(?P<org>[^/]+)/(.+)=https://m.test/${org}/$2",
};

test.each([
  [
    "a server, with variables",
    "https://files.test/${NAME}/${VERSION}/?k=1",
    "1.2.3",
    {},
    { [`https://files.test/shop/1.2.3/${FILE}?k=1`]: GOOD },
  ],
  ["the newest GitHub release", "github://git.test/acme", undefined, {}, ACME_RELEASE],
  [
    "the newest GitLab release",
    "gitlab://lab.test/42",
    undefined,
    {},
    { [`${GITLAB}/permalink/latest`]: { tag_name: "v1.2.3" }, [`${GITLAB}/v1.2.3/downloads/${FILE}`]: GOOD },
  ],
  [
    "Pulumi's GitHub by default",
    undefined,
    "1.2.3",
    {},
    { [`https://github.com/pulumi/pulumi-shop/releases/download/v1.2.3/${FILE}`]: GOOD },
  ],
  [
    "Pulumi's site when GitHub lacks it",
    undefined,
    "1.2.3",
    {},
    { [`https://get.pulumi.com/releases/plugins/${FILE}`]: GOOD },
  ],
  ["an overriding mirror", undefined, "1.2.3", OVERRIDE, { [`https://m.test/pulumi/pulumi-shop/${FILE}`]: GOOD }],
])("downloads from %s", async (_name, downloadUrl, version, env, routes) => {
  const { fetch } = await web(routes);
  const search = machine(env);
  const progress: DownloadProgress[] = [];
  const { file } = await acquirePlugin(
    "resource",
    { name: "shop", version, downloadUrl },
    { ...search, fetch, onProgress: (step) => progress.push(step) },
  );
  expect(file).toBe(join(search.cache, FOLDER, SHOP.path!));
  expect(statSync(file).mode & 0o100).toBe(0o100);
  expect(readdirSync(search.cache)).toEqual([FOLDER]);
  expect(progress.slice(-3)).toMatchObject([
    { phase: "downloading", receivedBytes: GOOD.length },
    { phase: "installing" },
    { phase: "done" },
  ]);
});

test("sends GITHUB_TOKEN to the API's host alone, and drops it when it is refused", async () => {
  const { fetch, requests } = await web({
    [`${ACME}/tags/v1.2.3`]: (token) => (token ? 401 : { assets: [{ name: FILE, url: "https://cdn.test/7" }] }),
    "https://cdn.test/7": GOOD,
  });
  await installPlugin(
    "resource",
    { ...FROM_SERVER, downloadUrl: "github://git.test/acme" },
    { ...machine({ GITHUB_TOKEN: "t" }), fetch },
  );
  expect(requests.map(({ authorization }) => authorization)).toEqual(["token t", undefined, undefined]);
});

test("tries again after a server error, and installs once for callers at the same time", async () => {
  const answers = [503, GOOD];
  const { fetch, requests } = await web({ [SERVED]: () => answers.shift()! });
  const options = { ...machine(), fetch };
  await Promise.all([1, 2, 3].map(() => installPlugin("resource", FROM_SERVER, options)));
  expect(requests).toHaveLength(2);
});

test("a failed download names the plugin and the address, without its password", async () => {
  const { fetch, requests } = await web({});
  const error = await acquirePlugin(
    "resource",
    { ...FROM_SERVER, downloadUrl: "https://me:pw@files.test" },
    { ...machine(), fetch },
  ).catch((thrown) => thrown);
  expect(error.message).toContain(`plugin shop v1.2.3 is missing`);
  expect(error.message).toContain(`${SERVED} answered with HTTP 404`);
  expect(requests).toMatchObject([{ authorization: `Basic ${btoa("me:pw")}` }]);
});

test.each(["ftp://files.test", "git://git.test/acme/shop", "github://git.test", "files.test"])(
  "refuses the URL %s",
  async (downloadUrl) => {
    const { fetch } = await web({});
    await expect(
      installPlugin("resource", { ...FROM_SERVER, downloadUrl }, { ...machine(), fetch }),
    ).rejects.toMatchObject({ code: "plugin/bad-url" });
  },
);

test("checks the checksum, and a failed reinstall keeps what was there", async () => {
  const { fetch } = await web({ [SERVED]: GOOD });
  const options = { ...machine(), fetch, reinstall: true };
  const summing = (bytes: Buffer) => ({
    ...FROM_SERVER,
    checksums: { [PLATFORM]: createHash("sha256").update(bytes).digest() },
  });
  await installPlugin("resource", summing(GOOD), options);
  await expect(installPlugin("resource", summing(Buffer.from("other")), options)).rejects.toMatchObject({
    code: "plugin/bad-checksum",
  });
  expect(installedPlugins(options)).toHaveLength(1);
});

const link = (path: string, linkpath: string): Entry => ({ path, linkpath, type: "SymbolicLink" });

test.each([
  ["a path that climbs out", archive(SHOP, { path: "../../../escaped", text: "x" })],
  ["an absolute path", archive(SHOP, { path: "/no-such-folder/escaped", text: "x" })],
  ["a link that points out", archive(SHOP, link("out", "../../.."), { path: "out/escaped", text: "x" })],
  [
    "a write through a chain of links",
    archive(SHOP, link("here", "."), link("here/up", ".."), { path: "up/escaped", text: "x" }),
  ],
  ["a hard link that points out", archive(SHOP, { path: "copy", linkpath: "../download.tar.gz", type: "Link" })],
  ["a pipe", archive(SHOP, { path: "pipe", type: "FIFO" })],
  ["a size past the limit", archive(SHOP, { path: "huge", size: 2 ** 35 })],
  ["no plugin", archive({ path: "README", text: "x" })],
  ["half of its bytes", GOOD.subarray(0, GOOD.length / 2)],
  ["a web page instead", Buffer.from("<html>Sign in</html>")],
])("installs nothing of an archive with %s", async (_name, bytes) => {
  const { fetch } = await web({ [SERVED]: bytes });
  const search = machine();
  await expect(installPlugin("resource", FROM_SERVER, { ...search, fetch })).rejects.toMatchObject({
    code: "plugin/bad-archive",
  });
  expect(readdirSync(search.projectDir, { recursive: true })).toEqual(["home", join("home", "plugins")]);
});

test("takes over from an install that was killed", async () => {
  const { fetch } = await web({ [SERVED]: GOOD });
  const search = machine();
  const leftovers = [`${FOLDER}/half`, `${FOLDER}.partial`, `${FOLDER}.tmp1/download.tar.gz`];
  writeFiles(search.cache, Object.fromEntries(leftovers.map((name) => [name, ""])));
  await installPlugin("resource", FROM_SERVER, { ...search, fetch });
  expect(readdirSync(search.cache, { recursive: true })).toEqual([FOLDER, join(FOLDER, SHOP.path!)]);
});

test("a source plugin stays partial until its dependencies are installed", async () => {
  const { fetch } = await web({ [SERVED]: archive({ path: "PulumiPlugin.yaml", text: "runtime: nodejs" }) });
  const sourcePlugins = {
    command: () => Promise.reject(new Error("unused")),
    installDependencies: () => Promise.reject(new Error("no npm")),
  };
  const options = { ...machine(), fetch, sourcePlugins };
  await expect(installPlugin("resource", FROM_SERVER, options)).rejects.toThrow("no npm");
  expect(existsSync(join(options.cache, `${FOLDER}.partial`))).toBe(true);
  expect(installedPlugins(options)).toEqual([]);
});

test.each([
  ["shop.tgz", { "shop.tgz": GOOD }],
  ["built", { built: SHOP.text! }],
  ["out", { "out/pulumi-resource-shop": SHOP.text! }],
])("installs from the local %s", async (name, files) => {
  const search = machine();
  writeFiles(search.projectDir, files);
  const { folder } = await installPlugin(
    "resource",
    { name: "shop", version: "1.2.3" },
    { ...search, file: join(search.projectDir, name) },
  );
  expect(readFileSync(join(folder, SHOP.path!), "utf8")).toBe(SHOP.text);
});
