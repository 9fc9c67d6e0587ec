// The real engine over the real provider, for values that are found to be secret after the provider has used them.
import { writeFileSync } from "node:fs";
import { inspect } from "node:util";
import { Secret } from "@purlin/protocol/values";
import { expect, test } from "vitest";
import { TestStack } from "../../../deploy/engine/src/test-support/stack.js";
import { system } from "./test-support/system.js";

const FILE = "system:index:File";
const TOKEN = "tok_9fK2mQ7xLp4Zr8Vw1";
const config = { values: { "proj:token": TOKEN }, secretKeys: ["proj:token"] };

async function stackOnDisk() {
  const { cwd, at } = await system();
  const launchProvider = async () => ({ client: (await system(cwd)).client, stop: async () => {} });
  return { stack: new TestStack(), at, plugins: { launchProvider } };
}

const declare =
  (inputs, type = FILE) =>
  (sdk) =>
    sdk.register("it", inputs, { type, custom: true });

test.each([
  [FILE, "the program", new Secret(TOKEN), {}],
  [FILE, "the config", TOKEN, { config }],
  ["system:index:Directory", "the program", new Secret(TOKEN), {}],
])("the path of a %s leaves its ID when %s makes it secret", async (type, _who, path, flags) => {
  const { stack, plugins } = await stackOnDisk();
  await stack.up(declare({ path: TOKEN }, type), { plugins });
  const { errorText } = await stack.up(declare({ path }, type), { plugins, ...flags });
  expect([errorText, stack.ids]).toEqual(["", ["secret-path"]]);
  expect((await stack.up(declare({ path }, type), { plugins, ...flags })).steps).toEqual([]);
});

test.each([
  ["the program", new Secret(TOKEN), {}],
  ["the config", TOKEN, { config }],
])("a path that %s makes secret is not saved when it is imported", async (_who, path, flags) => {
  const { stack, at, plugins } = await stackOnDisk();
  writeFileSync(at(TOKEN), "text");
  const program = (sdk) => sdk.register("it", { path, content: "text" }, { type: FILE, custom: true, importId: TOKEN });
  expect((await stack.up(program, { plugins, ...flags })).errorText).toBe("");
  expect(await stack.up(program, { plugins, ...flags })).toMatchObject({ errorText: "", steps: [] });
  expect(stack.get("it")).toMatchObject({ id: "secret-path", importID: "[secret]" });
  expect(inspect([stack.snapshot, stack.journal], { depth: null })).not.toContain(TOKEN);
});

test("an imported file that holds a secret has a secret hash, and its inputs show no change", async () => {
  const { stack, at, plugins } = await stackOnDisk();
  writeFileSync(at("app.env"), `TOKEN=${TOKEN}\n`, { mode: 0o644 });
  await stack.run({ kind: "import", imports: [{ type: FILE, name: "it", id: "app.env" }], plugins, config });
  const { inputs, outputs } = stack.get("it");
  expect(outputs.sha256).toBeInstanceOf(Secret);
  expect(await stack.preview(declare(inputs), { plugins, config })).toMatchObject({ errorText: "", steps: [] });
});

test("a refresh hides the hash of a file into which a secret was written", async () => {
  const { stack, at, plugins } = await stackOnDisk();
  await stack.up(declare({ path: "app.env" }), { plugins, config });
  writeFileSync(at("app.env"), TOKEN);
  await stack.refresh({ plugins, config });
  expect(stack.get("it").outputs.sha256).toBeInstanceOf(Secret);
});
