import { bindSpec } from "@purlin/schema";
import { expect, test } from "vitest";
import { nodejs } from "./index.js";

const colours = { type: "string", enum: [{ value: "red" }] };
const model = bindSpec({
  name: "shop",
  language: { nodejs: { moduleToPackage: { old: "stock/cold" } } },
  types: { "shop:index:Colour": colours, "shop:old:Shelf": colours },
  resources: { "shop:old:Shelf": {}, "shop:index:ByHand": { isOverlay: true } },
  functions: { "shop:index:GetShelf": {}, "shop:index:ring": { plain: false } },
});

test("gives the names of a package without generating it", () => {
  const names = nodejs.names(model);
  const members = [...model.resources, ...model.functions, ...model.enums];
  expect(names.packageName).toBe("@pulumi/shop");
  expect(members.map((member) => names.pathOf(member)?.join("."))).toEqual([
    undefined,
    "stock.cold.Shelf",
    "getShelf",
    "ringOutput",
    "Colour",
    "types.enums.stock.cold.Shelf",
  ]);
});

test("refuses a parameterized package with no version before generating it", () => {
  const served = bindSpec({ name: "shop", parameterization: { baseProvider: { name: "base", version: "1.0.0" } } });
  expect(() => nodejs.check(served)).toThrow("has no version");
  expect(() => nodejs.check(served, { version: "1.0.0" })).not.toThrow();
});
