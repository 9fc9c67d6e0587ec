import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { terraformStack } from "../../support/terraform-stack.js";
import { providerBinary } from "../../support/terraform.js";

const [WORD, PASSWORD] = ["planted-walrus-41", "planted-heron-72"];
const TEXT = `\uFEFF${"cafe\u0301\r\n".repeat(50)}`;
const KEEPERS = { "": "empty key", snake_case: "", "\uFEFFmarked": "caf\u00e9" };

const PROGRAM = `
const purlin = require("purlin");
const local = require("@pulumi/local");
const random = require("@pulumi/random");
const pet = new random.Pet("pet", { prefix: new purlin.Config().requireSecret("word") });
new local.File("name", { filename: "name", content: pet.id.apply((id) => id.toUpperCase()) });
new local.File("text", { filename: "text", content: ${JSON.stringify(TEXT)} });
exports.id = pet.id;
exports.adopted = new random.Password("adopted", { length: 16 }, { import: "${PASSWORD}" }).result;
exports.keepers = new random.Id("keyed", { byteLength: 1, keepers: ${JSON.stringify(KEEPERS)} }).keepers;
exports.none = new random.Id("empty", { byteLength: 1, keepers: {} }).keepers;
exports.large = new random.Integer("large", { min: "9007199254740993", max: "9007199254740993" }).result;
`;

test("values cross unchanged, and an ID that holds a secret is neither shown nor saved", async () => {
  const stack = await terraformStack({ "index.js": PROGRAM });
  await stack.add(await providerBinary("random"));
  await stack.add(await providerBinary("local"));
  await stack.configure({}, { word: WORD });
  const runs = [await stack.must("up", "--yes", "--diff"), await stack.expectNoChanges()];
  const { id, ...others } = await stack.outputs();
  expect(others).toEqual({ adopted: PASSWORD, keepers: KEEPERS, none: {}, large: "9007199254740993" });
  expect([id, stack.read("name"), stack.read("text")]).toEqual([expect.stringContaining(WORD), id.toUpperCase(), TEXT]);

  runs.push(await stack.destroy());
  const files = readdirSync(stack.backend, { recursive: true, withFileTypes: true }).filter((each) => each.isFile());
  const saved = files.map(({ parentPath, name }) => readFileSync(join(parentPath, name), "utf8"));
  const exposed = [...saved, ...runs.map(({ output }) => output)].join("\n").toLowerCase();
  expect(exposed).toContain("random:index/pet:pet");
  expect(exposed.match(/.*planted-.*/g)).toBeNull();
});
