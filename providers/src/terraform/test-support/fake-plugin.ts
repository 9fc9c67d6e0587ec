// A provider with one resource, `shop_item`, and one data source, behind a real bridge. Tests replace single calls.
import { localClient } from "@purlin/protocol/rpc";
import { UNKNOWN } from "@purlin/protocol/values";
import { createBridge } from "../bridge/handlers.js";
import { WorkingFolder } from "../bridge/working-folder.js";
import { Provider } from "../plugin/messages.js";
import { decodeValue, encodeValue } from "../values/wire.js";
import { providerSchema } from "./shapes.js";

export const URN = "urn:pulumi:dev::proj::shop:index/item:Item::thing";
const AT_ROOT = new WorkingFolder("/", "/");

export const error = (summary, ...steps) => ({
  severity: "error",
  summary,
  path: { steps: steps.map((step) => (typeof step === "number" ? { index: step } : { attribute: step })) },
});

/** A bridge that has yet to be told its provider and settings. */
export function idleBridge(fields, { settings = {}, version = 0, identity, folder = AT_ROOT, ...answers } = {}) {
  const schema = providerSchema({
    resources: { shop_item: fields },
    dataSources: { shop_item: fields },
    settings,
    version,
    identity,
  });
  const { shape } = schema.resource("shop_item");
  const seen = {};
  const warnings = [];
  const decode = (encoded, as = shape) => decodeValue(as, encoded && { json: new Uint8Array(), ...encoded });
  const fillComputed = (value, filler) => {
    const filled = shape.fields.map(({ name, computed }) => [name, value[name] ?? (computed ? filler : null)]);
    return Object.fromEntries(filled);
  };
  const usual = {
    plan: ({ prior, proposed }) => ({ state: prior ? proposed : fillComputed(proposed, UNKNOWN) }),
    apply: ({ planned }) => ({
      state:
        planned &&
        Object.fromEntries(Object.entries(planned).map(([name, value]) => [name, value === UNKNOWN ? "made" : value])),
    }),
    read: ({ state }) => ({ state }),
    upgrade: ({ json }) => ({ state: decode({ msgpack: new Uint8Array(), json: Buffer.from(JSON.stringify(json)) }) }),
    query: ({ config }) => ({ state: fillComputed(config, "found") }),
  };
  const answer = (call, request) => {
    (seen[call] ??= []).push(request);
    const reply = (answers[call] ?? usual[call])?.(request) ?? {};
    const state = encodeValue(shape, reply.state ?? null);
    const replacePaths = reply.replace?.map((attribute) => ({ steps: [{ attribute }] }));
    return {
      ...reply,
      state,
      planned: state,
      replacePaths,
      identity: reply.identity && { values: encodeValue(identity.shape, reply.identity) },
      private: Buffer.from(reply.private ?? request.private ?? ""),
    };
  };
  const withValues = (call, names) => (request) => {
    const values = Object.fromEntries(names.map((name) => [name, decode(request[name])]));
    if (request.identity) values.identity = decode(request.identity.values, identity.shape);
    return answer(call, { ...values, private: Buffer.from(request.private ?? "").toString() });
  };
  const withJson = (call) => (request) => {
    return answer(call, { json: JSON.parse(Buffer.from(request.state.json).toString()), version: request.version });
  };
  const client = localClient(Provider, {
    validateProviderConfig: ({ config }) => answers.validateSettings?.(decode(config, schema.settings)) ?? {},
    configureProvider: ({ config }) => answer("configure", { config: decode(config, schema.settings) }),
    validateResourceConfig: withValues("validate", ["config"]),
    validateDataResourceConfig: () => ({}),
    upgradeResourceState: withJson("upgrade"),
    upgradeResourceIdentity: withJson("upgradeIdentity"),
    planResourceChange: withValues("plan", ["prior", "proposed", "config"]),
    applyResourceChange: withValues("apply", ["prior", "planned", "config"]),
    readResource: withValues("read", ["state"]),
    importResourceState: ({ type, id }) => ({ objects: [{ ...answer("import", { id }), type }] }),
    readDataSource: withValues("query", ["config"]),
    stopProvider: () => answer("stop", {}),
  });
  const plugin = { protocol: 6, client, stop: async () => {} };
  const bridge = createBridge({
    load: async () => ({ name: "shop", version: "1.0.0", plugin, schema, folder }),
    warn: (_urn, message) => warnings.push(message),
  }).client;
  return { bridge, seen, warnings };
}

export async function fakeBridge(fields, { given = {}, ...options } = {}) {
  const { bridge, seen, warnings } = idleBridge(fields, options);
  await bridge.parameterize({ value: { name: "shop", version: "1.0.0" } });
  await bridge.configure({ args: given });
  const check = async (news, olds) => (await bridge.check({ urn: URN, news, olds })).inputs;
  return {
    bridge,
    seen,
    warnings,
    check,
    create: async (news, more) => bridge.create({ urn: URN, properties: await check(news), ...more }),
    diff: async (olds, news, more) => bridge.diff({ urn: URN, olds, news: await check(news), ...more }),
    update: async (olds, news, more) => bridge.update({ urn: URN, id: "made", olds, news: await check(news), ...more }),
  };
}
