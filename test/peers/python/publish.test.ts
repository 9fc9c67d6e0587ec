// `package publish --language python`, to a real index on loopback.
import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { scratch, writeFiles } from "../../support/files.js";
import { freePort } from "../../support/peers.js";
import { must, start, waitUntil } from "../../support/process.js";
import { project } from "../../support/project.js";
import { pythonInterpreter, pythonPrefix, runPython } from "../../support/python.js";

const PASSWORD = "open-sesame";
const text = { type: "string" };

async function startIndex() {
  const tools = join(await pythonPrefix("pypiserver[passlib]==2.4.0", "twine"), "bin");
  const [folder, port] = [scratch(), await freePort()];
  writeFiles(folder, { passwords: `ada:{SHA}${createHash("sha1").update(PASSWORD).digest("base64")}\n` });
  const store = join(folder, "packages");
  mkdirSync(store);
  const flags = ["-i", "127.0.0.1", "-p", String(port), "-P", join(folder, "passwords"), "--disable-fallback"];
  const server = start([join(tools, "pypi-server"), "run", ...flags, "--hash-algo", "sha256", store]);
  onTestFinished(() => void server.child.kill());
  const url = `http://127.0.0.1:${port}/`;
  await waitUntil("the index", () => fetch(url).catch(() => false));
  return { url, store, twine: join(tools, "twine") };
}

test("a release is uploaded once, installs, and is followed only by a version that is large enough", async () => {
  const { url, store, twine } = await startIndex();
  const box = project();
  box.env.HOME = box.dir;
  const publish = (version: string, inputProperties: object, ...flags: string[]) => {
    box.write({
      "shop.json": JSON.stringify({ name: "shop", resources: { "shop:index:Shelf": { inputProperties } } }),
    });
    return box.run(
      "package",
      "publish",
      "shop.json",
      "--language",
      "python",
      "--version",
      version,
      "--registry",
      url,
      ...flags,
    );
  };
  const first = { shelfName: text };
  expect((await publish("1.0.0", first)).output).toMatch(/answered 401[^]*TWINE_PASSWORD/);
  box.write({ ".pypirc": `[shop]\nrepository = ${url}\nusername = ada\npassword = ${PASSWORD}\n` });
  expect((await publish("1.0.0", first, "--dry-run")).output).toContain("Would publish pulumi_shop 1.0.0");
  expect(readdirSync(store)).toEqual([]);
  expect((await publish("1.0.0", first)).output).toContain("Published pulumi_shop 1.0.0");
  const [wheel, source] = ["pulumi_shop-1.0.0-py3-none-any.whl", "pulumi_shop-1.0.0.tar.gz"];
  expect(readdirSync(store).sort()).toEqual([wheel, source]);
  await must([twine, "check", "--strict", join(store, wheel), join(store, source)]);

  const install = [await pythonInterpreter(), "-m", "pip", "install", "--no-deps", "--no-cache-dir", "--target"];
  for (const what of [["--index-url", `${url}simple/`, "pulumi-shop"], [join(store, source)]]) {
    const site = scratch();
    await must([...install, site, ...what]);
    const { stdout } = await runPython(site, ["-c", "import pulumi_shop as s; print(s.Shelf.pulumi_type)"]);
    expect(stdout).toBe("shop:index:Shelf\n");
    expect(readdirSync(join(site, "pulumi_shop"))).toEqual(
      expect.arrayContaining(["py.typed", "pulumi-plugin.json", "shelf.pyi"]),
    );
  }

  expect((await publish("1.0.0", first)).output).toContain("is already published");
  // As after a run that was cut short.
  rmSync(join(store, wheel));
  expect((await publish("1.0.0", {})).output).toContain("is already published");
  expect((await publish("1.0.0", first)).code).toBe(0);

  expect((await publish("1.0.1", { ...first, size: text })).output).toContain("Publish it as 1.1.0 or later");
  // The new input takes the Python name of the old one.
  expect((await publish("1.1.0", { ...first, shelf_name: text })).output).toMatch(/In Python[^]*Publish it as 2.0.0/);
  expect((await publish("1.1.0", {}, "--index-url", `${url}elsewhere/`)).output).toContain("There is no index at");
  expect((await publish("1.1.0-next.1", first)).output).toContain("would spell it 1.1.0+next.1");
  expect((await publish("1.1.0-rc.1", { ...first, size: text })).output).toContain("Published pulumi_shop 1.1.0rc1");
});
