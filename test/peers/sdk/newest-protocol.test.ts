// Walks every service of the newest published SDK beside ours, down to the fields of each message.
import { readdirSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { expect, test } from "vitest";
import * as messages from "../../../base/protocol/src/messages.js";
import { newestSdk } from "../../support/published.js";

const LEFT_OUT: Record<string, RegExp> = {
  "There is no `convert`, and so no converter plugin or mapping": /^Converter\/|GetMappings?$|\.mappertarget$/,
  "Schemas and packages are loaded in the engine's process, and not served":
    /^PackageResolver\/|\.(loader|resolver)target$/,
  "Projects are made, and packages packed, by Purlin's own commands":
    /^LanguageRuntime\/(Template|GenerateProgram|GenerateProject|Pack)$/,
  "An SDK needs no build, so it is the same wherever it goes": /^GeneratePackageRequest\.local(dependencies)?$/,
  "A schema's mistakes come as the call's error": /^Empty\.diagnostics$/,
  "Projects are made from templates that ask nothing of the language host": /\.prompts$/,
  "Only Pulumi's own configuration language asks for these": /\.(specs|configpropertymap|snippetid)$/,
  "A debugger is attached with the runtime option `nodeargs`": /^Engine\/StartDebugging$/,
  "No command lists a provider's objects": /^ResourceProvider\/List$/,
  "It adds only hints to CheckConfig, which every provider still has": /^ResourceProvider\/CheckConfig2$/,
  "Stack traces are not saved in the state": /stacktrace(handle)?$/,
  "Text that is not UTF-8 is sent only to a peer that says it takes it": /\.acceptsbytestring$/,
  "Dependencies inside values are sent only to a peer that says it takes them":
    /\.(acceptsoutputsin\w+|(accept|uses)outputvalues)$/,
};

/** Generated code has no table of its fields, but its reader has a `case` for each. */
function fieldsOf(messageClass) {
  const cases = String(messageClass.deserializeBinaryFromReader)
    .split(/\bcase /)
    .slice(1);
  return cases.map((text) => ({
    number: Number.parseInt(text),
    name: /msg\.(?:set|add|get)(\w+?)(?:Map|List)?\$?\(/.exec(text)[1].toLowerCase(),
    inner: /([\w.]+)\.deserializeBinaryFromReader/.exec(text)?.[1],
  }));
}

function messageClassNamed(path: string) {
  const names = path.replace(/^(proto\.pulumirpc|\w+)\./, "").split(".");
  return path.startsWith("google")
    ? undefined
    : names.reduce((owner, name) => owner?.[name], globalThis.proto.pulumirpc);
}

function compareMessage(theirs, ours, missing: Set<string>, seen = new Set()) {
  if (!theirs || seen.has(ours)) return;
  seen.add(ours);
  for (const { number, name, inner } of fieldsOf(theirs)) {
    const kind = ours.fields.find(([ourNumber]) => ourNumber === number)?.[2];
    if (!kind) missing.add(`${ours.name.split(".").at(-1)}.${name}`);
    else if (inner && typeof kind === "function") compareMessage(messageClassNamed(inner), kind(), missing, seen);
  }
}

test("each call and field of the newest protocol is in ours, or is left out for a reason", async () => {
  const folder = join(await newestSdk(), "proto");
  const load = createRequire(join(folder, "index.js"));
  const exported = readdirSync(folder)
    .filter((file) => file.endsWith("_grpc_pb.js"))
    .flatMap((file) => Object.entries(load(`./${file}`)));
  const theirs = exported.filter(([name]) => name.endsWith("Service")).flatMap(([, service]) => Object.values(service));
  const ours = Object.values(messages).flatMap((service) => Object.values(service).filter((method) => method?.path));

  const missing = new Set<string>();
  for (const method of theirs) {
    const ourMethod = ours.find(({ path }) => path === method.path);
    if (!ourMethod) {
      missing.add(method.path.replace("/pulumirpc.", ""));
      continue;
    }
    compareMessage(method.requestType, ourMethod.request, missing);
    compareMessage(method.responseType, ourMethod.response, missing);
  }

  const reasons = Object.entries(LEFT_OUT);
  expect(theirs.length).toBeGreaterThan(60);
  expect([...missing].filter((name) => !reasons.some(([, pattern]) => pattern.test(name)))).toEqual([]);
  const outdated = reasons.filter(([, pattern]) => ![...missing].some((name) => pattern.test(name)));
  expect(outdated).toEqual([]);
});
