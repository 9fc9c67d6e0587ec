import { expect, test } from "vitest";
import { scratch, writeFiles } from "../../../../../test/support/files.js";
import { readTerraformState } from "./state-file.js";

const RANDOM = 'provider["registry.opentofu.org/hashicorp/random"]';

function pet(instance = {}, more = {}) {
  const instances = [{ attributes: { id: "a" }, ...instance }];
  return { mode: "managed", type: "random_pet", name: "site", provider: RANDOM, instances, ...more };
}

function read(state) {
  const folder = scratch();
  writeFiles(folder, { "a.tfstate": typeof state === "string" ? state : JSON.stringify(state) });
  return readTerraformState(folder, "a.tfstate");
}

const stateOf = (...resources) => ({ version: 4, resources });

test.each([
  ["an older version", { version: 3 }, "has version 3, and Purlin reads version 4"],
  ["a newer version", { version: 5 }, "has version 5"],
  ["an encrypted state", { encryption_version: "v0" }, "is encrypted"],
  ["the output of show -json", { format_version: "1.0" }, "what `show -json` prints"],
  ["a backend's pointer", { version: 3, backend: {} }, "only names the backend"],
  ["a Pulumi export", { version: 3, deployment: {} }, "not a Terraform state"],
  ["a cut file", '{"version": 4, "password": "hunter2', "not a JSON object"],
  ["a damaged instance", stateOf(pet({ attributes: "hunter2" })), "resources[0].instances[0].attributes is not"],
  ["an address that is there twice", stateOf(pet(), pet()), "has random_pet.site twice"],
])("%s is refused, and not quoted", (_name, state, message) => {
  expect(() => read(state)).toThrow(message);
  expect(() => read(state)).not.toThrow("hunter2");
});

test("addresses keep their modules, keys and provider aliases", () => {
  const module = 'module.site["a.\\"b\\"]"].module.inner[2]';
  const [object] = read(stateOf(pet({ index_key: 0 }, { module, provider: `${RANDOM}.west` }))).objects;
  expect(object.address).toBe(`${module}.random_pet.site[0]`);
  expect(object.block).toBe("module.site.module.inner.random_pet.site");
  expect(object.provider.qualifiers).toEqual(["west"]);
});

test("what has no object to manage is listed as left out", () => {
  const builtIn = { type: "terraform_data", provider: 'provider["terraform.io/builtin/terraform"]' };
  const { objects, leftOut } = read(stateOf(pet({}, { mode: "data" }), pet({ deposed: "1f" }), pet({}, builtIn)));
  expect(objects).toEqual([]);
  expect(leftOut.map(({ address }) => address)).toEqual([
    "data.random_pet.site",
    "random_pet.site (deposed 1f)",
    "terraform_data.site",
  ]);
});

test("a number that a double cannot hold keeps its digits", () => {
  const text = JSON.stringify(stateOf(pet({ attributes: { serial: 7 } }))).replace(":7", ":9007199254740993");
  expect(read(text).objects[0].saved.attributes).toEqual({ serial: "9007199254740993" });
});
