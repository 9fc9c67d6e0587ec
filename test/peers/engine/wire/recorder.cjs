// A provider that writes down every request. It uses Pulumi's own message classes, so it sees fields that ours lack.
const { appendFileSync, existsSync, readFileSync } = require("node:fs");
const { createRequire } = require("node:module");
const path = require("node:path");

const load = createRequire(path.join(process.env.RECORDER_SDK, "index.js"));
const grpc = load("@grpc/grpc-js");
const { Empty } = load("google-protobuf/google/protobuf/empty_pb");
const { Struct } = load("google-protobuf/google/protobuf/struct_pb");
const messages = load("./proto/provider_pb");
const { ResourceProviderService } = load("./proto/provider_grpc_pb");
const { PluginInfo } = load("./proto/plugin_pb");
const { RegisterResourceRequest } = load("./proto/resource_pb");
const { ResourceMonitorClient } = load("./proto/resource_grpc_pb");

const UNKNOWN = "04da6b54-80e4-46f7-96ec-b56ff0331ba9";
const plugin = process.argv[2];
/** The other plugin, "legacy", has no handshake and knows no secrets, references or previews. */
const isModern = plugin === "modern";
const IN_HANDSHAKE = { acceptSecrets: true, acceptResources: true, acceptOutputs: true };
const IN_CONFIGURE = { acceptsecrets: true, acceptresources: true, acceptoutputs: true, supportspreview: true };

const capital = (name) => name[0].toUpperCase() + name.slice(1);

function fieldsOf(message) {
  const fields = Object.entries(message.toObject()).map(([name, value]) => {
    const getter = message[`get${capital(name)}`]?.();
    if (getter?.toJavaScript) return [name, getter.toJavaScript()];
    return [name, name.endsWith("Map") ? Object.fromEntries(value) : value];
  });
  return Object.fromEntries(fields);
}

function build(Type, fields = {}) {
  const message = new Type();
  for (const [name, value] of Object.entries(fields)) {
    const isStruct = typeof value === "object" && !Array.isArray(value);
    message[`set${capital(name)}`](isStruct ? Struct.fromJavaScript(value) : value);
  }
  return message;
}

function record(method, request) {
  appendFileSync(process.env.RECORDER_LOG, `${JSON.stringify({ plugin, method, request })}\n`);
}

/** Assets are compared by their hashes, since one side may have its contents. */
function diff(olds, news, replacing) {
  const comparable = (value) => JSON.stringify(value, (_, item) => item?.hash ?? item?.value ?? item);
  const diffsList = Object.keys(news).filter((key) => comparable(olds[key]) !== comparable(news[key]));
  const replacesList = diffsList.filter((key) => key === replacing);
  return build(messages.DiffResponse, { changes: diffsList.length > 0 ? 2 : 1, diffsList, replacesList });
}

const nameOf = (urn) => urn.split("::").at(-1);
const stateOf = (inputs, preview) => ({ ...inputs, arn: preview ? UNKNOWN : `arn:${JSON.stringify(inputs.key ?? 0)}` });

function read({ id, inputs, properties }) {
  if (!properties?.arn) {
    const found = { key: "found", size: 1 };
    return build(messages.ReadResponse, { id, inputs: found, properties: stateOf(found) });
  }
  const drift = existsSync("drift") ? { size: 9 } : {};
  return build(messages.ReadResponse, { id, inputs: { ...inputs, ...drift }, properties: { ...properties, ...drift } });
}

function construct({ monitorendpoint, type, name, parent }) {
  const monitor = new ResourceMonitorClient(monitorendpoint, grpc.credentials.createInsecure());
  return new Promise((resolve, reject) => {
    monitor.registerResource(build(RegisterResourceRequest, { type, name, parent }), (error, answer) => {
      monitor.close();
      if (error) reject(error);
      else resolve(build(messages.ConstructResponse, { urn: answer.getUrn(), state: {} }));
    });
  });
}

const common = {
  getPluginInfo: () => build(PluginInfo, { version: "1.0.0" }),
  configure: () => build(messages.ConfigureResponse, isModern ? IN_CONFIGURE : {}),
  check: ({ news }) => build(messages.CheckResponse, { inputs: news }),
  diff: ({ olds, news }) => diff(olds, news, "key"),
  create({ urn, properties, preview }) {
    const id = preview ? "" : `${nameOf(urn)}-${readFileSync("edition", "utf8")}`;
    return build(messages.CreateResponse, { id, properties: stateOf(properties, preview) });
  },
  read,
  update: ({ news, preview }) => build(messages.UpdateResponse, { properties: stateOf(news, preview) }),
  delete: () => new Empty(),
  invoke: ({ args }) => build(messages.InvokeResponse, { return: args }),
  cancel: () => new Empty(),
};
const modern = {
  handshake: () => build(messages.ProviderHandshakeResponse, IN_HANDSHAKE),
  checkConfig: common.check,
  diffConfig: ({ olds, news }) => diff(olds, news, "region"),
  construct,
  call: () => build(messages.CallResponse, { return: {} }),
};
const answers = isModern ? { ...common, ...modern } : common;

function handler(method) {
  return async (call, done) => {
    const request = fieldsOf(call.request);
    record(method, request);
    if (answers[method]) done(null, await answers[method](request));
    else done({ code: grpc.status.UNIMPLEMENTED, details: "not implemented" });
  };
}

const variables = Object.entries(process.env).filter(([name]) => name.startsWith("PULUMI_"));
record("start", { ...Object.fromEntries(variables), folder: process.cwd(), words: process.argv.length });

const server = new grpc.Server();
const methods = Object.keys(ResourceProviderService);
server.addService(ResourceProviderService, Object.fromEntries(methods.map((method) => [method, handler(method)])));
server.bindAsync("127.0.0.1:0", grpc.ServerCredentials.createInsecure(), (_, port) => console.log(String(port)));
