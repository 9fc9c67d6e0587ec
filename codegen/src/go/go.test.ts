import { bindSpec } from "@purlin/schema";
import { expect, test } from "vitest";
import { selectModules } from "../analysis/selection.js";
import { asLocalModule, go } from "./index.js";

const text = { type: "string" };
const shop = (more = {}) => bindSpec({ name: "shop", version: "2.1.0", ...more });
const withOptions = (options, more = {}) => shop({ language: { go: options }, ...more });
const placeOf = (model) => {
  const files = go.generate(model);
  return [files.get("go.mod").split("\n")[0], [...files.keys()].find((path) => path.endsWith("doc.go"))];
};

const PUBLISHED = { importBasePath: "github.com/acme/shop/sdk/v2/go/shop" };

test.each([
  [shop({ meta: { supportPack: true } }), "example.com/pulumi-shop/sdk/go/v2", "shop/doc.go"],
  [shop({ version: "1.0.0", namespace: "acme" }), "github.com/acme/pulumi-shop/sdk/go", "shop/doc.go"],
  [shop({ repository: "git+https://github.com/acme/shop.git" }), "github.com/acme/shop/sdk/v2/go", "shop/doc.go"],
  [withOptions(PUBLISHED), "github.com/acme/shop/sdk/v2/go", "shop/doc.go"],
  [withOptions({ importBasePath: "acme.test/sdk", rootPackageName: "shop" }), "acme.test/sdk", "doc.go"],
  [asLocalModule(withOptions(PUBLISHED)), "github.com/acme/shop/sdk/v2", "go/shop/doc.go"],
  [asLocalModule(shop()), "example.com/pulumi-shop/sdk/go/v2", "shop/doc.go"],
])("the module and its folder make up the import path (%#)", (model, module, file) => {
  expect(placeOf(model)).toEqual([`module ${module}`, file]);
});

test.each([
  [{ generics: "side-by-side" }, '"language.go.generics" cannot be "side-by-side"'],
  [{ importPathPattern: "{baseImportPath}/{module}/v2" }, "language.go.importPathPattern"],
  [{ importBasepath: "a/b" }, 'Did you mean "importBasePath"'],
  [{ importBasePath: "../up" }, "must be an import path"],
  [{ disableObjectDefaults: "yes" }, "true or false"],
])("the option %j is refused by name, and the docs still get names", (options, message) => {
  expect(() => go.generate(withOptions(options))).toThrow(message);
  expect(go.names(withOptions(options)).packageName).toBe("example.com/pulumi-shop/sdk/v2/go/shop");
});

test("a property that the runtime would send under another name is refused", () => {
  const resources = { "shop:index:Shelf": { inputProperties: { "a,b": text } } };
  expect(() => go.generate(shop({ resources }))).toThrow('"a,b" of shop:index:Shelf');
});

test("--only takes single members, which keep the names that they have in the whole package", () => {
  const model = shop({
    resources: {
      "shop:index:Shelf": {},
      "shop:cold:Box": { inputProperties: { lid: { $ref: "#/types/shop:cold:Lid" } } },
    },
    functions: { "shop:index:getShelf": {} },
    types: { "shop:cold:Lid": { type: "object" }, "shop:cold:Tray": { type: "object" } },
  });
  const selected = (...only) => go.generate(selectModules(model, only, go.names(model)));
  const files = selected("getShelf", "cold.box");
  expect(files.has("shop/shelf.go")).toBe(false);
  expect(files.get("shop/getShelf.go")).toContain("func LookupShelf(");
  expect(files.get("shop/cold/pulumiTypes.go").match(/^type (Lid|Tray) /gm)).toEqual(["type Lid "]);
  expect(selected("shop:cold:Box", "index/getShelf")).toEqual(files);
  expect(() => selected("Box")).toThrow("cold.Box");
});

test("the surface tells what breaks Go programs alone", () => {
  const release = (required, more = {}) => {
    const shelf = { properties: { size: text }, required, inputProperties: { size: text }, requiredInputs: [] };
    return go.surface(
      shop({ resources: { "shop:index:Box": shelf, ...more }, functions: { "shop:index:getShelf": {} } }),
    );
  };
  const messages = (later) =>
    release([])
      .changesTo(later, "Go")
      .map(({ message }) => message);
  expect(messages(release([], { "shop:index:Other": {} }))).toEqual([]);
  expect(messages(release(["size"], { "shop:index:Shelf": {} }))).toEqual([
    'In Go, the output "size" of the resource shop:index:Box changed from `Size pulumi.StringPtrOutput` to `Size pulumi.StringOutput`.',
    "In Go, the name of the function shop:index:getShelf changed from `GetShelf` to `LookupShelf`.",
  ]);
});
