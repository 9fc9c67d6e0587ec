// Builds the events of a run, as the engine would send them.
import { createUrn, rootStackUrn } from "@purlin/protocol/urn";
import { Secret, UNKNOWN } from "@purlin/protocol/values";
import { RunRecord } from "../run-record.js";
import { TextRenderer } from "../text-renderer.js";

export const STACK = rootStackUrn("dev", "proj");
export const PREVIEW = { kind: "update", dryRun: true, stack: "dev" };
export const UPDATE = { ...PREVIEW, dryRun: false };

export function resource(name, inputs = {}, { type = "shop:index:Item", parent = STACK, ...rest } = {}) {
  const urn = createUrn("dev", "proj", parent, type, name);
  return { urn, type, custom: true, inputs, outputs: inputs, parent, ...rest };
}

export function component(name, options = {}) {
  return resource(name, {}, { type: "my:index:Site", custom: false, ...options });
}

export function stackState(outputs = {}) {
  return { urn: STACK, type: "pulumi:pulumi:Stack", custom: false, inputs: {}, outputs };
}

let nextId = 1;

export function step(op, before, after, extra = {}) {
  const { urn, type } = after ?? before;
  return { id: nextId++, op, urn, type, old: before, new: after, logical: true, internal: false, ...extra };
}

export function done(...parts) {
  const info = step(...parts);
  return [
    { type: "step-start", step: { ...info, refreshResult: undefined } },
    { type: "step-done", step: info },
  ];
}

export function replacement(before, after, reasons, { deleteFirst = false } = {}) {
  const shared = { reasons, deleteBeforeReplace: deleteFirst };
  const create = done("create-replacement", before, after, { ...shared, logical: false });
  const replace = done("replace", before, after, shared);
  const remove = done("delete-replaced", before, undefined, { ...shared, logical: false });
  return deleteFirst ? [...remove, ...replace, ...create] : [...create, ...replace, ...remove];
}

export function summary(changes = {}, outcome = "succeeded") {
  return { type: "summary", outcome, changes, durationMs: 1200 };
}

export function recordOf(run, events) {
  const record = new RunRecord(run, () => 0);
  for (const event of events) record.add(event);
  return record;
}

export function render(run, events, options = {}) {
  let text = "";
  const renderer = new TextRenderer(run, { ...options, write: (more) => (text += more) }, recordOf(run, []));
  for (const event of events) renderer.onEvent(event);
  return text;
}

/** A run with one of most things. Its secrets all start with "hunter". */
export function busyRun() {
  const root = step("same", stackState({ url: "http://old", token: "hunter-out" }), stackState());
  const site = component("site");
  const network = resource("network", { cidr: "10.0.0.0/16" });
  const inSite = { parent: site.urn, dependencies: [network.urn] };
  const policy = (action) => JSON.stringify({ Version: "1", Statement: [{ Effect: "Allow", Action: action }] });
  const database = resource("db", { zone: "b", password: new Secret("hunter-new") }, { dependencies: [network.urn] });
  return [
    { type: "step-start", step: root },
    { type: "step-done", step: root },
    ...done("create", undefined, resource("default", {}, { type: "pulumi:providers:shop" }), { internal: true }),
    { type: "output", source: "program", stream: "stdout", text: "hello from the program\n" },
    ...done("same", network, network),
    ...done("same", site, site),
    ...done("create", undefined, resource("cache", { size: 2, host: UNKNOWN, tags: { team: "web" } }, inSite)),
    ...done(
      "update",
      resource("role", { policy: policy("read") }, inSite),
      resource("role", { policy: policy("write") }, inSite),
    ),
    ...replacement(resource("db", { zone: "a", password: "hunter-old" }), database, [
      { kind: "properties", paths: ["zone"] },
    ]),
    ...done("create", undefined, resource("journal", { days: 30 }, { dependencies: [database.urn] })),
    { type: "diagnostic", severity: "warning", urn: database.urn, message: "The zone is almost full.\nPick another." },
    {
      type: "policy-violation",
      urn: database.urn,
      packName: "house",
      policyName: "backups",
      enforcementLevel: "advisory",
      message: "It has no backup.",
    },
    { type: "outputs", step: { ...root, new: stackState({ url: "http://new", token: new Secret("hunter-out") }) } },
    ...done("delete", resource("logs", { days: 30 }), undefined),
    summary({ same: 3, create: 2, update: 1, replace: 1, delete: 1 }),
  ];
}
