import { bindSpec } from "@purlin/schema";
import { expect, test } from "vitest";
import type { ProgramValue } from "../program.js";
import { snakeCase } from "./identifiers.js";
import { python } from "./index.js";
import { pythonVersion } from "./release-names.js";

const text = { type: "string" };
const ref = (name: string) => ({ $ref: `#/types/shop:index:${name}` });
const shop = (spec: object) => bindSpec({ name: "shop", ...spec });

test.each([
  ["sha256Hash", "sha256_hash"],
  ["SHA256Hash", "sha256_hash"],
  ["podIPs", "pod_ips"],
  ["DNSZone", "dns_zone"],
  ["AB_c", "a_b_c"],
  ["foo_Bar", "foo__bar"],
  ["openXJsonSerDe", "open_x_json_ser_de"],
  ["2fa.mode", "_2fa_mode"],
  ["$ref", "_ref"],
  ["__hidden", "_hidden"],
  ["GrößeÄnderung", "größe_änderung"],
  ["lambda", "lambda_"],
])("%s is %s", (name, expected) => {
  expect(snakeCase(name)).toBe(expected);
});

test.each([
  ["1.2.3", "1.2.3"],
  ["1.2.3-alpha.18", "1.2.3a18"],
  ["1.2.3-rc1.dev.2", "1.2.3rc1.dev2"],
  ["1.2.3-nightly-X", "1.2.3+nightly.x"],
  ["3.0.0-alpha.1.internal+exp.sha.12", "3.0.0a1+internal.exp.sha.12"],
])("the version %s is %s", (version, expected) => {
  expect(pythonVersion(version)).toBe(expected);
});

test.each([
  [{ packagename: "a" }, /"language.python.packagename" is not built/],
  [{ compatibility: "tfbridge10" }, /"language.python.compatibility" cannot be "tfbridge10"/],
  [{ packageName: "../up" }, /"language.python.packageName" cannot be/],
  [{ pyproject: { backend: "hatch" } }, /"language.python.pyproject" cannot be/],
  [{ packageName: "Pulumi" }, /"language.python.packageName" cannot be/],
  [{ pythonRequires: "3.10" }, /"language.python.pythonRequires" cannot be/],
  ...[{ "a b": "" }, { yaml: "^6.0" }, { yaml: ">=6 <7" }, { yaml: ">=6; a\nb" }].map((requires) => [
    { requires },
    /"language.python.requires" cannot be/,
  ]),
  ...[">=3.0.0,<3.247", "<=3.100.0", "==3.5.*", "==3", "~=3.100.0", "~=2.0"].map((pulumi) => [
    { requires: { pulumi } },
    /"language.python.requires" cannot be/,
  ]),
  ["classes", /is not an object/],
])("the options %j are refused", (options, message) => {
  expect(() => python.generate(shop({ language: { python: options } }))).toThrow(message);
});

test.each([
  ...["", ">=3.0.0a1, <4", "==3.*", "~=3.100", "==3.247.0"].map((pulumi) => ({ pulumi })),
  { "a.b[c]": "(>=1.0)", d: '>=1; python_version < "3.11"', e: " @ https://example.test/e.whl" },
])("the requirements %j are taken", (requires) => {
  expect(() => python.check!(shop({ language: { python: { requires } } }))).not.toThrow();
});

test("each option takes effect", () => {
  const options = {
    packageName: "acme-shop",
    pythonRequires: ">=3.12",
    requires: { pyyaml: ">=6" },
    readme: "Our own.",
    moduleNameOverrides: { "stock.io/v1": "stock/v1" },
    compatibility: "kubernetes20",
    inputTypes: "classes",
    pyproject: { enabled: false },
  };
  const types = { "shop:index:Slot": { type: "object", properties: { label: text } } };
  const resources = { "shop:stock.io/v1:ColdCrate": { inputProperties: { slot: ref("Slot") } } };
  const files = python.generate(shop({ language: { python: options }, types, resources }));
  expect(files.get("pyproject.toml")).toMatch(/name = "acme-shop"[^]*">=3.12"[^]*"pyyaml>=6"[^]*setuptools/);
  expect(files.get("README.md")).toBe("Our own.\n");
  expect(files.get("acme_shop/stock/v1/ColdCrate.pyi")).toContain("slot: Input[SlotArgs | Mapping[str, Any] | None]");
  expect(files.get("acme_shop/_inputs.pyi")).not.toContain("TypedDict");
  expect(files.has("setup.py")).toBe(true);
});

const SLOT = { "shop:index:Slot": { type: "object", properties: { label: text } } };
const SHELF = { "shop:index:Shelf": { properties: { slot: ref("Slot") } } };
const BRIDGED = { language: { python: { compatibility: "tfbridge20" } }, types: SLOT, resources: SHELF };
const sizes = (name: string) => ({ types: { "shop:index:Size": { type: "string", enum: [{ name, value: "s" }] } } });

test.each([
  [
    "a function that starts to return a type",
    BRIDGED,
    { functions: { "shop:index:get": { outputs: { properties: { slot: ref("Slot") } } } } },
    "`outputs.Slot` to `outputs.SlotResult`",
  ],
  [
    "an input type named like a resource",
    BRIDGED,
    {
      types: { ...SLOT, "shop:index:Shelf": SLOT["shop:index:Slot"] },
      provider: { inputProperties: { a: ref("Shelf") } },
    },
    "`ShelfArgs` to `ShelfInitArgs`",
  ],
  ["another package name", {}, { language: { python: { packageName: "store" } } }, "`pulumi_shop` to `store`"],
  ["another name for an enum's value", sizes("small"), sizes("little"), "`SMALL` to `LITTLE`"],
])("Python programs are broken by %s", (_name, before, change, expected) => {
  const changes = python.surface!(shop(before)).changesTo(python.surface!(shop({ ...before, ...change })), "Python");
  expect(changes.map(({ message }) => message)).toEqual([expect.stringContaining(expected)]);
});

test("imported values are written under Python's names, and secrets are read from config", () => {
  const login = { type: "object", properties: { userName: text, pass: { ...text, secret: true } } };
  const inputProperties = {
    size: ref("Size"),
    other: ref("Size"),
    login: ref("Login"),
    either: { oneOf: [text, ref("Login")] },
    opts: text,
  };
  const model = shop({
    types: { ...sizes("small").types, "shop:index:Login": login },
    resources: { "shop:index:Shelf": { inputProperties } },
  });
  const [resource] = model.resources;
  const scalar = (value: string): ProgramValue => ({ kind: "scalar", value });
  const map = (fields: object): ProgramValue => ({ kind: "map", fields: new Map(Object.entries(fields)) });
  const inputs = {
    size: scalar("s"),
    other: scalar("xl"),
    login: map({ userName: scalar("ada"), pass: scalar("hunter2") }),
    either: map({ userName: scalar("bo") }),
    opts: scalar('"\\'),
  };
  const shelf = { urn: "u", type: resource.token, name: "a", label: "shop", isCustom: true, protect: true };
  const { code } = python.program({
    resources: [{ ...shelf, inputs: new Map(Object.entries(inputs)) } as never],
    classes: new Map([
      [
        resource.token,
        { packageName: "", alias: "", path: ["Shelf"], inputs: resource.inputs, schema: { model, resource } },
      ],
    ]),
    variables: new Map(),
    runtimeName: "pulumi",
    takenConfigKeys: [],
  });
  expect(code).toBe(String.raw`import pulumi
import pulumi_shop as shop
import typing

config = pulumi.Config()

shop_ = shop.Shelf(
    "a",
    size=shop.Size.SMALL,
    other=typing.cast(typing.Any, "xl"),
    login={
        "user_name": "ada",
        "pass_": config.require_secret("shopLoginPass"),
    },
    either=typing.cast(typing.Any, {
        "userName": "bo",
    }),
    opts_="\"\\",
    opts=pulumi.ResourceOptions(protect=True),
)
`);
});
