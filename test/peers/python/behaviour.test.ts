// What a generated package does under Pulumi's Python runtime. One process evaluates every row.
import { readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { bindSpec } from "@purlin/schema";
import { beforeAll, expect, test } from "vitest";
import { writeFiles } from "../../support/files.js";
import { SECRET } from "../../support/generated.js";
import { generatedPython, pythonTypeErrors, runPython } from "../../support/python.js";
import { syntheticSchema } from "../../support/synthetic-schema.js";

const [text, integer, boolean] = ["string", "integer", "boolean"].map((type) => ({ type }));
const ref = (name: string) => ({ $ref: `#/types/shop:index:${name}` });
const list = (items: object) => ({ type: "array", items });
const object = (properties: object, required: string[] = []) => ({ type: "object", properties, required });
const PROSE = 'logs/*/today """ \\N{x} \'\'\' "';

const model = bindSpec({
  name: "shop",
  version: "1.2.3",
  config: { variables: { retryCount: { ...integer, default: 5 }, isOpen: { ...boolean, default: true } } },
  provider: { inputProperties: { token: { ...text, secret: true }, login: ref("Login"), retryCount: integer } },
  types: {
    "shop:index:Login": object({ userName: text, pass: { ...text, secret: true } }),
    "shop:index:Slot": object({ slotSize: { ...integer, default: 5 }, items: list(text) }),
    "shop:index:Cat": object({ kind: { ...text, const: "cat" }, lifeCount: integer }, ["kind"]),
    "shop:index:Dog": object({ kind: { ...text, const: "dog" }, tagCode: { ...text, secret: true } }, ["kind"]),
    "shop:index:Sign": { type: "string", enum: ["3xl", "<=", ">=", "", "a-b", "a_b"].map((value) => ({ value })) },
    "shop:index:Scale": { type: "number", enum: [{ value: 1.5 }] },
    "shop:index:Toggle": { type: "boolean", enum: [{ name: "on", value: true }] },
  },
  resources: {
    "shop:index:Names": {
      inputProperties: { default: text, "max-age": text, "2fa.mode": text, opts: text, args: text },
    },
    "shop:index:Defaults": {
      description: PROSE,
      inputProperties: {
        off: { ...boolean, default: false },
        none: { ...integer, default: 0 },
        empty: { ...text, default: "" },
        five: { ...integer, default: 5 },
        prose: { ...text, default: PROSE, description: PROSE, deprecationMessage: PROSE },
      },
    },
    "shop:index:Switch": {
      inputProperties: { on: { ...boolean, default: true, defaultInfo: { environment: ["SHOP_ON"] } } },
    },
    "shop:index:Shelf": {
      inputProperties: {
        key: { ...text, secret: true },
        slots: list(ref("Slot")),
        logins: list(ref("Login")),
        pet: { oneOf: [ref("Cat"), ref("Dog")] },
        either: { oneOf: [text, list(text)] },
        loose: { oneOf: [{ type: "object", additionalProperties: integer }, ref("Slot")] },
        open: { oneOf: [{ $ref: "pulumi.json#/Any" }, ref("Login")] },
        labels: { type: "object" },
        sign: ref("Sign"),
      },
      properties: { slots: list(ref("Slot")), sign: ref("Sign") },
      stateInputs: { properties: { key: { ...text, secret: true } } },
    },
    "shop:index:Needy": { inputProperties: { shelfName: text }, requiredInputs: ["shelfName"] },
    ...Object.fromEntries(
      ["Provider", "Utilities", "Outputs", "DnsZone", "DNSZone"].map((name) => [`shop:index:${name}`, {}]),
    ),
    "shop:stock:Crate": {},
    "shop:index:Till": { isComponent: true, methods: { open: "shop:index:Till/open" } },
  },
  functions: {
    "shop:index:delete": {
      inputs: object({ login: ref("Login") }),
      outputs: object({ count: integer, login: ref("Login") }),
    },
    "shop:index:Till/open": {
      inputs: object({
        __self__: { $ref: "#/resources/shop:index:Till" },
        pin: { ...text, secret: true },
        login: ref("Login"),
      }),
    },
    "shop:index:count": { outputs: integer },
  },
});

const ROWS: [name: string, expression: string, expected: unknown][] = [
  [
    "a class loads no other",
    "(shop.Names, sorted(m for m in sys.modules if m.startswith('pulumi_shop.') and '._' not in m))[1]",
    ["pulumi_shop.names"],
  ],
  [
    "awkward names arrive exactly",
    "inputs(shop.Names, default='a', max_age='b', _2fa_mode='c', opts_='d', args='e')",
    { default: "a", "max-age": "b", "2fa.mode": "c", opts: "d", args: "e" },
  ],
  ["they do from an Args object too", "inputs(shop.Names, shop.NamesArgs(opts='d'))", { opts: "d" }],
  [
    "defaults are sent, and text stays text",
    "inputs(shop.Defaults)",
    { off: false, none: 0, empty: "", five: 5, prose: PROSE },
  ],
  ["a description stays text", "shop.Defaults.__doc__.strip()", PROSE],
  ["0 wins over a default", "inputs(shop.Defaults, five=0)['five']", 0],
  [
    "false in the environment wins over a default",
    "with_environment({'SHOP_ON': 'false'}, lambda: inputs(shop.Switch))",
    { on: false },
  ],
  [
    "a nested default is filled in by a class, and not in a dictionary",
    "inputs(shop.Shelf, slots=[shop.SlotArgs(), {}])",
    { slots: [{ slotSize: 5 }, {}] },
  ],
  ["an empty secret is sent", "inputs(shop.Shelf, key='')", { key: SECRET("") }],
  [
    "a secret setting is marked",
    "inputs(shop.Provider, token='t', retry_count=0)",
    { token: SECRET("t"), retryCount: "0" },
  ],
  [
    "a setting has the schema's names",
    "inputs(shop.Provider, login={'user_name': 'u', 'pass_': 'p'})",
    { login: SECRET('{"userName": "u", "pass": "p"}') },
  ],
  [
    "nested secrets are marked",
    "inputs(shop.Shelf, logins=[shop.LoginArgs(pass_='p'), {'pass_': 'q', 'user_name': 'u'}])",
    { logins: [{ pass: SECRET("p") }, { pass: SECRET("q"), userName: "u" }] },
  ],
  [
    "so are those in an Output",
    "inputs(shop.Shelf, logins=pulumi.Output.from_input([{'pass_': 'p'}]))",
    { logins: SECRET([{ pass: "p" }]) },
  ],
  [
    "and those of a read",
    "recorder.sent('r', lambda: shop.Shelf.get('r', 'id', key='k'))['properties']",
    { key: SECRET("k") },
  ],
  [
    "a union's member has the schema's names",
    "inputs(shop.Shelf, pet={'kind': 'dog', 'tag_code': 't'})",
    { pet: { kind: "dog", tagCode: SECRET("t") } },
  ],
  [
    "a dictionary that can be a union's map keeps its keys",
    "[inputs(shop.Shelf, loose=value)['loose'] for value in ({'slot_size': 1}, {'slot_size': 1, 'items': []})]",
    [{ slot_size: 1 }, { slotSize: 1, items: [] }],
  ],
  ["its secrets are marked all the same", "inputs(shop.Shelf, open={'pass_': 'p'})", { open: { pass_: SECRET("p") } }],
  [
    "a method's secret arguments are marked",
    "recorder.sent('shop:index:Till/open', lambda: shop.Till('t').open(pin='1', login={'pass_': 'p'}))['args']",
    expect.objectContaining({ pin: SECRET("1"), login: { pass: SECRET("p") } }),
  ],
  ["a union takes its list", "inputs(shop.Shelf, either=['a'])", { either: ["a"] }],
  ["a map keeps its keys", "inputs(shop.Shelf, labels={'slot_size': 'a'})", { labels: { slot_size: "a" } }],
  [
    "each enum value has a name",
    "{name: member.value for name, member in shop.Sign.__members__.items()}",
    { SIGN_3XL: "3xl", LESS_THAN_EQUAL: "<=", GREATER_THAN_EQUAL: ">=", EMPTY: "", A_B: "a-b", A_B_: "a_b" },
  ],
  ["numbers and booleans too", "[shop.Scale.SCALE_1_5, shop.Toggle.ON]", [1.5, true]],
  [
    "outputs come back as classes",
    "answering({'slots': [{'slotSize': 2, 'items': ['a']}]}, lambda: [(type(s).__name__, repr(s.slot_size), s.items) for s in settled(shop.Shelf('r').slots)])",
    [["Slot", "2", ["a"]]],
  ],
  ["an enum comes back as its member", "shown(settled(shop.Shelf('r', sign=shop.Sign.A_B).sign))", "Sign.A_B"],
  [
    "no class hides another",
    "[getattr(shop, n).pulumi_type for n in ['Provider', 'Provider_', 'Utilities', 'Outputs', 'DnsZone', 'DNSZone']]",
    [
      "pulumi:providers:shop",
      ...["Provider", "Utilities", "Outputs", "DnsZone", "DNSZone"].map((name) => `shop:index:${name}`),
    ],
  ],
  ["a missing input is named", "shop.Needy('r')", "TypeError: Missing required property 'shelf_name'"],
  ["so is an unknown one", "shop.Needy('r', shelf='a')", expect.stringMatching(/^TypeError: Needy.*'shelf'/)],
  [
    "keywords beside an Args object are refused",
    "shop.Needy('r', shop.NeedyArgs(shelf_name='a'), protect=True)",
    expect.stringMatching(/^TypeError: .*'protect'/),
  ],
  [
    "options follow an absent Args object",
    "recorder.sent('r', lambda: shop.Names('r', None, pulumi.ResourceOptions(version='9.0.0')))['version']",
    "9.0.0",
  ],
  [
    "a function's dictionary has the schema's names",
    "recorder.sent('shop:index:delete', lambda: shop.delete(login={'user_name': 'u'}))",
    { args: { login: { userName: "u" } }, version: "1.2.3" },
  ],
  [
    "importing a function's file does not hide it",
    "(__import__('pulumi_shop.count'), answering({'n': 2}, lambda: repr(shop.count())))[1]",
    "2",
  ],
  [
    "a result with a secret is secret",
    "[answering(a, lambda: is_secret(shop.delete_output())) for a in ({'login': {'pass': 'p'}}, {'count': 1})]",
    [true, false],
  ],
  [
    "config of 0 and false wins over a default",
    "(pulumi.runtime.set_all_config({'shop:retryCount': '0', 'shop:isOpen': 'false'}), shop.config.retry_count, shop.config.is_open)[1:]",
    [0, false],
  ],
  [
    "a reference becomes its class",
    "type(pulumi.runtime.rpc.get_resource_module('shop', 'stock', '1.2.3').construct('c', 'shop:stock:Crate', settled(shop.stock.Crate('c').urn))).__name__",
    "Crate",
  ],
];

let dir: string;
let values: unknown[];

beforeAll(async () => {
  dir = generatedPython(model);
  writeFiles(dir, { "rows.json": JSON.stringify(ROWS.map(([, expression]) => expression)) });
  values = JSON.parse((await runPython(dir, ["-m", "evaluate", "rows.json"])).stdout);
});

test.each(ROWS.map(([name, , expected], index) => [name, index, expected] as const))("%s", (_name, index, expected) => {
  expect(values[index]).toEqual(expected);
});

const PROGRAM = `import pulumi
import pulumi_large as large
import pulumi_large.m1
import pulumi_shop as shop
from pulumi_shop.shelf import Shelf

shelf = Shelf("a", slots=[{"slot_size": 1}, shop.SlotArgs(items=["a"])], sign=shop.Sign.EMPTY)
size: pulumi.Output[int | None] = shelf.slots.apply(lambda slots: slots[0].slot_size if slots else None)
count: int | None = shop.delete(login={"user_name": "u"}).count
shop.Needy("b", shop.NeedyArgs(shelf_name=shop.stock.Crate("c").id))
Shelf("a", slots=[{"slot_size": "one"}])  # wrong
shop.NeedyArgs()  # wrong
shop.stock.Crate("c", size=1)  # wrong
shelf.sign = shelf.sign  # wrong
retries: str = shop.config.retry_count  # wrong
large.m1.Missing("a")  # wrong
`;

test("both checkers pass the package and a right program, and find each wrong line", async () => {
  const spec = JSON.parse(JSON.stringify(syntheticSchema({ types: 700, modules: 20 })));
  const large = generatedPython(bindSpec({ ...spec, language: { python: { packageName: "pulumi_large" } } }));
  symlinkSync(join(large, "pulumi_large"), join(dir, "pulumi_large"));
  writeFiles(dir, { "program.py": PROGRAM });
  const wrong = PROGRAM.split("\n").flatMap((line, index) =>
    line.endsWith("# wrong") ? `program.py:${index + 1}` : [],
  );
  const found = await pythonTypeErrors(dir, ["program.py", "pulumi_shop"]);
  for (const errors of Object.values(found)) {
    expect([...new Set(errors.map((error) => error.split(": ")[0]))], errors.join("\n")).toEqual(wrong);
  }
  // mypy caches each module that it has read.
  const read = readdirSync(join(dir, ".mypy_cache"), { recursive: true, encoding: "utf8" });
  expect(new Set(read.flatMap((path) => /pulumi_large\/(m\d+)$/.exec(path)?.[1] ?? []))).toEqual(new Set(["m1"]));
});
