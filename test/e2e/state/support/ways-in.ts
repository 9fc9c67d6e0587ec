// Each way in which a secret can enter a stack, and a project that takes them all.
import { join } from "node:path";
import { bindSpec } from "@purlin/schema";
import { repoRoot, scratch, writeFiles } from "../../../support/files.js";
import { install } from "../../../support/generated.js";
import { project } from "../../../support/project.js";

interface WayIn {
  /** Gives the program the secret, or a promise or an Output of it. `$` is the variable that holds its text. */
  readonly code?: string;
  /** Runs in the program, and gives it nothing. */
  readonly statement?: string;
  /** The arguments of `config set --secret`, given the secret. */
  readonly config?: (secret: string) => string[];
  readonly spell?: (secret: string) => string;
}

const typed = (args: string) => `new safe.Box("{name}", ${args}).value`;

export const WAYS_IN: Record<string, WayIn> = {
  requireSecret: { config: (it) => ["marked", it], code: `config.requireSecret("marked")` },
  require: { config: (it) => ["unmarked", it], code: `config.require("unmarked")` },
  embedded: { config: (it) => ["embedded", it], code: `"db://app:" + config.require("embedded") + "@db"` },
  base64: { config: (it) => ["encoded", it], code: `btoa("app:" + config.require("encoded"))` },
  escaped: {
    config: (it) => ["escaped", it],
    code: `JSON.stringify({ key: config.require("escaped") })`,
    spell: (it) => `it's "${it}"\n\\${it}`,
  },
  long: { config: (it) => ["long", it], code: `config.require("long")`, spell: (it) => it.repeat(500) },
  configPath: { config: (it) => ["--path", "db.password", it], code: `config.requireObject("db").password` },
  jsonMember: { config: (it) => ["account", JSON.stringify({ key: it })], code: `config.requireObject("account").key` },
  jsonKey: { config: (it) => ["keyed", JSON.stringify({ [it]: 1 })], code: `config.requireObject("keyed")` },
  providerConfig: { config: (it) => ["safe:password", it], code: `safe.config.password` },
  configDefault: { code: `safe.config.token` },
  inputDefault: { code: `new safe.Box("{name}", {}).fallback` },
  schemaField: { code: `new safe.Box("{name}", { login: { key: $ } }).login` },
  referencedType: { code: `new safe.Box("{name}", { foreign: { key: $ } }).foreign` },
  program: { code: `pulumi.secret($)` },
  secretOutputPath: { code: typed(`{ value: [{ token: $ }] }, { additionalSecretOutputs: ["value[*].token"] }`) },
  providerOutput: { code: `new safe.Box("{name}", {}).generated` },
  providerId: { code: `new safe.Box("{name}", { idSuffix: pulumi.secret($) }).id` },
  functionResult: { code: `safe.getKey().then(({ key }) => key)` },
  otherStack: { code: `new pulumi.StackReference("other").getOutputDetails("key").then((it) => it.secretValue)` },
  urlPassword: { config: (it) => ["url", `db://app:${it}@db/x`], code: `new URL(config.require("url")).password` },
  derived: {
    config: (it) => ["wrapped", Buffer.from(it).toString("hex")],
    code: `config.requireSecret("wrapped").apply((hex) => String(Buffer.from(hex, "hex")))`,
  },
  printedByCallback: {
    config: (it) => ["printed", Buffer.from(it).toString("hex")],
    statement: `config.requireSecret("printed").apply((hex) => console.log("as text:", String(Buffer.from(hex, "hex"))))`,
  },
  loggedByCallback: {
    config: (it) => ["logged", Buffer.from(it).toString("hex")],
    statement: `config.requireSecret("logged").apply((hex) => void pulumi.log.warn(Buffer.from(hex, "hex") + "."))`,
  },
  schemaOutput: { code: `new safe.Box("{name}", {}).issued` },
  pulumiPackageType: { code: `new safe.Box("{name}", { published: { users: [{ password: $ }] } }).published` },
  imported: {},
  otherPassphrase: {},
  passphrase: {},
};

/** The part of each secret that is searched for. No two share a stretch that could mask one for the other. */
export const PLANTED: Record<string, string> = Object.fromEntries(
  Object.keys(WAYS_IN).map((name, index) => [name, `${index}-${name.toLowerCase()}-${index}q7`]),
);
export const secretOf = (name: string) => WAYS_IN[name].spell?.(PLANTED[name]) ?? PLANTED[name];

const variable = (name: string) => `PLANTED_${name}`;
const secretText = { type: "string", secret: true };
const fromEnv = (name: string) => ({ ...secretText, defaultInfo: { environment: [variable(name)] } });
const anything = { $ref: "pulumi.json#/Any" };
const withKey = { type: "object", properties: { key: secretText } };
const inputProperties = {
  value: anything,
  idSuffix: anything,
  fallback: fromEnv("inputDefault"),
  login: { $ref: "#/types/safe:index:Login" },
  foreign: { $ref: "/base/v1.0.0/schema.json#/types/base:index:Login" },
  published: { $ref: "/absent/v1.0.0/schema.json#/types/absent:index:Logins" },
};
const issued = { type: "array", items: { $ref: "#/types/safe:index:Login" } };
const schema = {
  name: "safe",
  config: { variables: { password: secretText, token: fromEnv("configDefault") } },
  types: { "safe:index:Login": withKey },
  resources: { "safe:index:Box": { inputProperties, properties: { ...inputProperties, generated: anything, issued } } },
  functions: { "safe:index:getKey": { outputs: withKey } },
};

/** It masks nothing itself, and gives back what it is sent with no marks, so that all is up to the engine. */
const PROVIDER = `#!/usr/bin/env node
const fs = require("node:fs");
const { provider, runtime } = require(${JSON.stringify(repoRoot)});
const { env } = process;
const secret = (value) => ({ [runtime.specialSigKey]: runtime.specialSecretSig, value });
const plain = (value) => JSON.parse(JSON.stringify(value, (_key, item) => runtime.unwrapRpcSecret(item)));
const outputs = (inputs) => ({ ...plain(inputs), generated: secret(env.${variable("providerOutput")}),
  issued: [{ key: env.${variable("schemaOutput")} }] });

/** The journal is there only while an update runs. */
function copyMidUpdate() {
  fs.cpSync(env.BACKEND, env.MID_UPDATE, { recursive: true, filter: (path) => !path.endsWith(".tmp") });
  fs.writeFileSync(env.MID_UPDATE + "/../provider-arguments", process.argv.join(" "));
}

provider.main({
  schema: ${JSON.stringify(JSON.stringify(schema))},
  async create(urn, inputs) {
    const { value, idSuffix = "" } = plain(inputs);
    if (urn.endsWith("::last")) copyMidUpdate();
    if (!urn.endsWith("::refused")) return { id: "box-" + idSuffix, outs: outputs(inputs) };
    console.error("refusing", value);
    throw new Error("refused " + JSON.stringify(value) + " for its size");
  },
  update: async (_id, _urn, _olds, news) => ({ outs: outputs(news) }),
  async read(id, _urn, state) {
    const inputs = id === "outside" ? { value: secret(env.${variable("imported")}) } : { drifted: plain(state) };
    return { id, inputs, props: outputs(inputs) };
  },
  invoke: async () => ({ outputs: { key: env.${variable("functionResult")} } }),
}, process.argv.slice(2));
`;

const ways = Object.entries(WAYS_IN).flatMap(([name, { code }]) => {
  return code ? [`${name}: ${code.replace("{name}", name).replace("$", `process.env.${variable(name)}`)},`] : [];
});

/** Sends each secret on in every way that a program can. The text of none is in its source. */
const PROGRAM = `
const pulumi = require("purlin");
const safe = require("@pulumi/safe");
const config = new pulumi.Config();
if (pulumi.getStack() === "other") {
  exports.key = pulumi.secret(process.env.${variable("otherStack")});
  return;
}
require("node:fs").writeFileSync("program-arguments", [...process.execArgv, ...process.argv].join(" "));
const values = { ${ways.join("\n")} };
${Object.values(WAYS_IN)
  .flatMap(({ statement }) => statement ?? [])
  .join(";\n")};
console.log(process.env.PURLIN_OTHER_PASSPHRASES);
const boxes = Object.entries(values).map(([name, value]) => {
  exports[name] = value;
  return new safe.Box("holds-" + name, { value: { value, round: process.env.ROUND } });
});
const last = new safe.Box("last", {}, { dependsOn: boxes });
pulumi.all([values, last.urn]).apply(([all]) => {
  console.log(all);
  for (const character of JSON.stringify(all.embedded) + "\\n") process.stderr.write(character);
  pulumi.log.warn(JSON.stringify(all));
  pulumi.log.debug(JSON.stringify(all));
  if (process.env.ROUND === "provider fails") new safe.Box("refused", { value: all });
  if (process.env.ROUND === "program fails") throw new Error("thrown " + JSON.stringify(all));
});
`;

export function plantedProject() {
  const [tools, temporary, midUpdate] = [scratch(), scratch(), scratch()];
  writeFiles(tools, { "pulumi-resource-safe": PROVIDER });
  const secrets = Object.keys(WAYS_IN).map((name) => [variable(name), secretOf(name)]);
  const env = {
    ...Object.fromEntries(secrets),
    PATH: `${tools}:${process.env.PATH}`,
    PULUMI_CONFIG_PASSPHRASE: PLANTED.passphrase,
    PURLIN_OTHER_PASSPHRASES: PLANTED.otherPassphrase,
    TMPDIR: temporary,
    MID_UPDATE: join(midUpdate, "backend"),
  };
  const app = project({ "package.json": "{}", "index.js": PROGRAM }, { env });
  app.env.BACKEND = app.backend;
  install(app.dir, "@pulumi/base", bindSpec({ name: "base", types: { "base:index:Login": withKey } }));
  install(app.dir, "@pulumi/safe", bindSpec(schema));
  return { ...app, folders: [app.dir, app.backend, app.home, temporary, midUpdate] };
}
