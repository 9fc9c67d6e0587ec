// What generated SDKs send, on both runtimes.
import { bindSpec } from "@purlin/schema";
import { afterEach, describe, expect, test, vi } from "vitest";
import { install, mockedSdk, sdkProject, SECRET, settled, underMocks } from "../../support/generated.js";

const text = { type: "string" };
const ref = (name) => ({ $ref: `#/types/shop:index:${name}` });
const object = (properties) => ({ type: "object", properties });
const shelf = (inputProperties, more = {}) => ({ resources: { "shop:index:Shelf": { inputProperties, ...more } } });

afterEach(() => vi.unstubAllEnvs());

describe.each(["purlin", "@pulumi/pulumi"])("on %s", (runtime) => {
  test("sends the schema's exact names, and nothing else", async () => {
    const properties = { default: text, "max-age": text, "2fa.mode": text, toString: text };
    const functions = { "shop:index:delete": { inputs: object(properties), outputs: object({ result: text }) } };
    const { sdk, sent, received } = await mockedSdk({ ...shelf(properties), functions }, runtime);
    const args = { default: "a", "max-age": "b", "2fa.mode": "c" };
    expect(await sent(sdk.Shelf, { ...args, unknown: 1 })).toEqual(args);
    expect(await sdk.delete(args)).toEqual({ result: "answer" });
    expect(received.get("shop:index:delete").inputs).toEqual(args);
    expect(sdk._delete).toBe(sdk.delete);
  });

  test("sends false, 0 and an empty string, as defaults and over them", async () => {
    const defaults = (a, b, c) => ({
      a: { type: "boolean", default: a },
      b: { type: "number", default: b },
      c: { ...text, default: c },
    });
    const resources = {
      "shop:index:Falsy": { inputProperties: defaults(false, 0, "") },
      "shop:index:Truthy": { inputProperties: defaults(true, 5, 'a"\\\n${b}*/') },
    };
    const { sdk, sent } = await mockedSdk({ resources }, runtime);
    const falsy = { a: false, b: 0, c: "" };
    expect(await sent(sdk.Falsy)).toEqual(falsy);
    expect(await sent(sdk.Truthy, falsy)).toEqual(falsy);
    expect(await sent(sdk.Truthy, {})).toEqual({ a: true, b: 5, c: 'a"\\\n${b}*/' });
  });

  test("takes defaults from the environment, false and 0 too, for providers and config", async () => {
    const variables = {
      verify: { type: "boolean", default: true, defaultInfo: { environment: ["SHOP_VERIFY"] } },
      "max-tries": { type: "integer", default: 3, defaultInfo: { environment: ["SHOP_UNSET", "SHOP_TRIES"] } },
      wood: ref("Wood"),
    };
    const types = { "shop:index:Wood": { ...text, enum: [{ value: "oak" }] } };
    const { sdk, sent, pulumi } = await mockedSdk(
      { types, config: { variables }, provider: { inputProperties: variables } },
      runtime,
    );
    vi.stubEnv("SHOP_VERIFY", "false").stubEnv("SHOP_TRIES", "0");
    expect(await sent(sdk.Provider, { wood: "oak" })).toEqual({ verify: "false", "max-tries": "0", wood: "oak" });
    expect({ ...sdk.config }).toEqual({ verify: false, maxTries: 0, "max-tries": 0, wood: undefined });
    pulumi.runtime.setAllConfig({ "shop:max-tries": "7", "shop:wood": "oak" });
    expect([sdk.config.maxTries, sdk.config.wood]).toEqual([7, "oak"]);
    pulumi.runtime.setAllConfig({});
  });

  test("fills defaults inside objects, also behind an Output, but not inside lists or maps", async () => {
    const types = {
      "shop:index:Box": object({ size: { type: "integer", default: 5 }, lid: ref("Lid") }),
      "shop:index:Lid": object({ open: { type: "boolean", default: false } }),
    };
    const inputs = {
      box: ref("Box"),
      list: { type: "array", items: ref("Box") },
      map: { type: "object", additionalProperties: ref("Box") },
    };
    const { sdk, sent, pulumi } = await mockedSdk({ types, ...shelf(inputs) }, runtime);
    expect(await sent(sdk.Shelf, { box: { lid: pulumi.output({}) }, list: [{}], map: { a: {} } })).toEqual({
      box: { size: 5, lid: { open: false } },
      list: [{}],
      map: { a: {} },
    });
    expect(await sent(sdk.Shelf, { box: Promise.resolve({ size: 0 }) })).toEqual({ box: { size: 0 } });
    expect(await sent(sdk.Shelf, {})).toEqual({});
  });

  test.each(["hunter2", ""])("keeps the secret %j at every depth", async (value) => {
    const key = { ...text, secret: true };
    const types = { "shop:index:Login": object({ user: text, key }) };
    const inputs = {
      key,
      list: { type: "array", items: ref("Login") },
      map: { type: "object", additionalProperties: { oneOf: [text, ref("Login")] } },
    };
    const spec = { types, provider: { inputProperties: { key } }, ...shelf(inputs, { stateInputs: object(inputs) }) };
    const { sdk, sent, register, pulumi } = await mockedSdk(spec, runtime);
    const args = { key: value, list: [{ user: "u", key: value }], map: pulumi.output({ a: "x", b: { key: value } }) };
    // Mocks see a secret that is inside an input as if the whole input were secret.
    const wire = { key: SECRET(value), list: SECRET(args.list), map: SECRET({ a: "x", b: { key: value } }) };
    expect(await sent(sdk.Shelf, { list: [{ user: "u" }] })).toEqual({ list: [{ user: "u" }] });
    expect(await sent(sdk.Shelf, args)).toEqual(wire);
    expect((await register((name, opts) => sdk.Shelf.get(name, "id", args, opts))).inputs).toEqual(wire);
    expect(await sent(sdk.Provider, { key: value })).toEqual({ key: SECRET(value) });
    expect(args.list[0].key).toBe(value);
  });

  test("marks a secret input's default, and the secret fields of another package's types", async () => {
    const dir = sdkProject();
    const login = object({ user: text, key: { ...text, secret: true } });
    install(dir, "@pulumi/base", bindSpec({ name: "base", types: { "base:index:Login": login } }), { runtime });
    const foreign = (owner) => ({ $ref: `/${owner}/v1.0.0/schema.json#/types/${owner}:index:Login` });
    const inputs = {
      token: { ...text, secret: true, defaultInfo: { environment: ["SHOP_TOKEN"] } },
      box: ref("Box"),
      uninstalled: foreign("other"),
    };
    const types = { "shop:index:Box": object({ logins: { type: "array", items: foreign("base") } }) };
    install(dir, "sdk", bindSpec({ name: "shop", types, ...shelf(inputs) }), { runtime });
    const { load, sent } = await underMocks(dir, runtime);
    vi.stubEnv("SHOP_TOKEN", "hunter2");
    const args = { box: { logins: [{ key: "k" }] }, uninstalled: { key: "k" } };
    expect(await sent(load("sdk").Shelf, args)).toEqual({ ...args, token: SECRET("hunter2"), box: SECRET(args.box) });
  });

  test("passes the options that the schema implies, merged with the user's", async () => {
    const types = { "shop:index:Box": object({ size: { ...text, replaceOnChanges: true }, inner: ref("Box") }) };
    const properties = { pin: { ...text, secret: true }, boxes: { type: "array", items: ref("Box") } };
    const more = { properties, requiredInputs: ["kind"], aliases: [{ type: "shop:index:Rack" }] };
    const spec = { types, pluginDownloadURL: "github://x", ...shelf({ kind: { ...text, const: "shelf" } }, more) };
    const { sdk, register } = await mockedSdk(spec, runtime);
    const made = await register(
      (name, opts) => new sdk.Shelf(name, { kind: "x" }, { ...opts, additionalSecretOutputs: ["own"] }),
    );
    expect(made.inputs).toEqual({ kind: "shelf" });
    expect(made.options).toMatchObject({
      version: "1.2.3",
      pluginDownloadURL: "github://x",
      aliases: [{ type: "shop:index:Rack" }],
      additionalSecretOutputs: ["own", "pin"],
      replaceOnChanges: ["boxes[*].inner.size", "boxes[*].size"],
    });
    expect([sdk.Shelf.isInstance(made.resource), sdk.Shelf.isInstance(null)]).toEqual([true, false]);
    expect(() => new sdk.Shelf("bare", {})).toThrow("Missing required property 'kind'");
  });

  // Pulumi's mocks answer no method.
  test.runIf(runtime === "purlin")("marks a method's secret arguments", async () => {
    const [pin, self] = [{ ...text, secret: true }, { $ref: "#/resources/shop:index:Shelf" }];
    const inputs = object({ __self__: self, pin, lock: ref("Lock") });
    const spec = {
      ...shelf({}, { methods: { open: "shop:index:Shelf/open" } }),
      types: { "shop:index:Lock": object({ pin }) },
      functions: { "shop:index:Shelf/open": { inputs, outputs: object({ result: text }) } },
    };
    const { sdk, received } = await mockedSdk(spec, runtime);
    await settled(new sdk.Shelf("a").open({ pin: "1", lock: { pin: "2" } }));
    expect(received.get("shop:index:Shelf/open").inputs).toMatchObject({
      pin: SECRET("1"),
      lock: SECRET({ pin: "2" }),
    });
  });

  test("calls functions with separate arguments, single values and secret results", async () => {
    const functions = {
      "shop:index:join": {
        multiArgumentInputs: ["opts", "in"],
        inputs: object({ in: text, opts: text }),
        outputs: text,
      },
      "shop:index:getKey": { outputs: object({ result: { ...text, secret: true } }) },
      "shop:index:lazy": { plain: false, outputs: object({ result: text }) },
    };
    const { sdk, received, pulumi } = await mockedSdk({ functions }, runtime);
    expect(await sdk.join("a", "b")).toBe("answer");
    expect(await settled(sdk.joinOutput(pulumi.output("c")))).toBe("answer");
    expect(received.get("shop:index:join").inputs).toEqual({ opts: "c" });
    expect(await Promise.all([sdk.getKeyOutput(), sdk.lazyOutput()].map(pulumi.isSecret))).toEqual([true, false]);
    expect(sdk.lazy).toBeUndefined();
  });
});
