import { bindSpec } from "@purlin/schema";
import { expect, test } from "vitest";
import { ObjectSearch } from "./object-search.js";
import { markedHolders, nestedSecretPaths } from "./secret-paths.js";

const ref = (name) => ({ $ref: `#/types/shop:index:${name}` });
const text = { type: "string" };
const types = {
  "shop:index:Login": { type: "object", properties: { user: text, "a.key": { ...text, secret: true } } },
  "shop:index:Tree": { type: "object", properties: { pin: { ...text, secret: true }, child: ref("Tree") } },
};

test.each([
  [
    "lists and maps",
    { type: "array", items: { type: "object", additionalProperties: ref("Login") } },
    ['it[*].*["a.key"]'],
  ],
  ["unions", { oneOf: [text, ref("Login")] }, ['it["a.key"]']],
  ["a type that holds itself", ref("Tree"), ["it.child", "it.pin"]],
  ["nothing that is secret as a whole", { ...ref("Login"), secret: true }, []],
])("the paths of secret outputs go through %s", (_name, it, paths) => {
  const model = bindSpec({ name: "shop", types, resources: { "shop:index:Shelf": { properties: { it } } } });
  expect(nestedSecretPaths(model.resources[0].outputs, markedHolders(new ObjectSearch(model))).sort()).toEqual(paths);
});
