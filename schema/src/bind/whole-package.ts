// Checks that need every member to be bound.
import { Path, quote } from "../diagnostics.js";
import { stronglyConnected } from "../graph.js";
import type { ObjectType, PackageModel } from "../model.js";
import { usageOf } from "../usage.js";
import type { Report } from "./context.js";

function requiredObjects({ properties }: ObjectType): ObjectType[] {
  const targets: ObjectType[] = [];
  for (const { required, type } of properties) {
    if (required && type.kind === "object") targets.push(type.target);
  }
  return targets;
}

function isCycle(group: readonly ObjectType[]): boolean {
  return group.length > 1 || requiredObjects(group[0]!).includes(group[0]!);
}

export function checkRequiredCycles(model: PackageModel, report: Report): void {
  const cycles = stronglyConnected(model.objects, requiredObjects).filter(isCycle);
  if (cycles.length === 0) return;
  const { inputs, outputs } = usageOf(model);
  for (const group of cycles) {
    const first = group[0]!;
    // Schemas made from an API's description mark every field of a response as required. Programs only read those.
    const isOnlyRead = outputs.has(first.token) && !inputs.has(first.token);
    const others = group.length > 1 ? `, through ${quote(group.slice(1).map(({ token }) => token))}` : "";
    const message = `No value can be a ${quote(first.token)}: it requires another of its own type${others}.`;
    report(
      isOnlyRead ? "schema/output-cycle" : "schema/required-cycle",
      Path.root.to("types").to(first.token),
      message,
      "Make one of the properties optional.",
    );
  }
}

export function checkNameClashes({ resources, functions }: PackageModel, report: Report): void {
  const fix = 'Rename one: Pulumi refuses this. Where two names or files would be the same, the SDK adds "_" to one.';
  const taken = new Map([[":provider", "the provider"]]);
  for (const { kind, token, module, name } of [...resources, ...functions]) {
    const key = `${module}:${name}`.toLowerCase();
    const rival = taken.get(key);
    if (rival) {
      const message = `${quote(token)} has the name of ${rival}, apart from case.`;
      report("schema/duplicate-name", Path.root.to(`${kind}s`).to(token), message, fix);
    }
    taken.set(key, quote(token));
  }
}
