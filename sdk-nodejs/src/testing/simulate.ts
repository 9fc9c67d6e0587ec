import { Engine } from "@purlin/protocol/messages";
import { localClient } from "@purlin/protocol/rpc";
import { parseProviderReference, rootStackUrn } from "@purlin/protocol/urn";
import { Execution } from "../host/execution.js";
import { pretendEngine } from "../mocks/pretend-engine.js";
import type { Resource } from "../resource/resource.js";
import { Stack } from "../runtime/stack.js";
import { descendants, forTest, secretNames, SimulatedCloud, type CloudRecord } from "./simulated-cloud.js";
import type { Exported, SimulatedResource, Simulation, SimulationOptions } from "./types.js";

/** What earlier simulations returned, to spot a module that came from the cache and so did not run. */
const seenExports = new WeakSet<object>();

function toConfig(project: string, given: Record<string, unknown> = {}): Record<string, string> {
  const entries = Object.entries(given).filter(([, value]) => value !== undefined);
  return Object.fromEntries(
    entries.map(([key, value]) => [
      key.includes(":") ? key : `${project}:${key}`,
      typeof value === "string" ? value : JSON.stringify(value),
    ]),
  );
}

function toSimulated({ request, id, outputs }: CloudRecord, rootUrn: string): SimulatedResource {
  const { urn, type, name, parent, custom, inputs, options } = request;
  return {
    urn,
    type,
    name,
    id: id || undefined,
    parent: parent === rootUrn ? undefined : parent,
    custom,
    inputs: forTest(inputs),
    outputs: forTest(outputs),
    secretInputs: secretNames(inputs),
    secretOutputs: secretNames(outputs),
    options: {
      protect: options.protect ?? false,
      retainOnDelete: options.retainOnDelete ?? false,
      deleteBeforeReplace: options.deleteBeforeReplace,
      dependsOn: [...options.dependsOn],
      ignoreChanges: [...options.ignoreChanges],
      replaceOnChanges: [...options.replaceOnChanges],
      additionalSecretOutputs: [...options.additionalSecretOutputs],
      provider: parseProviderReference(options.provider)?.urn,
      import: options.import || undefined,
    },
  };
}

function finders(resources: SimulatedResource[], instances: Map<unknown, Resource>): Pick<Simulation, "all" | "one"> {
  const all = (resourceClass: Function): any[] =>
    resources.filter(({ urn }) => instances.get(urn) instanceof resourceClass);
  const one = (resourceClass: Function, name?: string): any => {
    const ofClass: SimulatedResource[] = all(resourceClass);
    const matches = ofClass.filter((resource) => name === undefined || resource.name === name);
    if (matches.length === 1) return matches[0];
    const wanted = name === undefined ? resourceClass.name : `${resourceClass.name} named "${name}"`;
    const names = ofClass.map((resource) => `"${resource.name}"`).join(", ");
    throw new Error(`Expected one ${wanted}, but the program made ${names || "none"}.`);
  };
  return { all, one };
}

async function instancesByUrn(root: Resource | undefined): Promise<Map<unknown, Resource>> {
  const instances = new Map<unknown, Resource>();
  for (const resource of descendants(root)) {
    // A resource that was only looked up has the URN of the one that came before it.
    const urn = await resource.urn.promise();
    if (!instances.has(urn)) instances.set(urn, resource);
  }
  return instances;
}

async function runOnce(program: () => unknown): Promise<any> {
  const exported: any = await program();
  if (typeof exported === "function") return exported();
  if (typeof exported !== "object" || exported === null) return exported;
  const isModule = exported.__esModule === true || exported[Symbol.toStringTag] === "Module";
  if (isModule && typeof exported.default === "function") return exported.default();
  if (isModule && seenExports.has(exported)) {
    const fix = "Share one simulation between the tests, reset the module cache, or export a function.";
    throw new Error(`This module has run already, and importing it again does not run it.\n${fix}`);
  }
  seenExports.add(exported);
  return exported;
}

/**
 * Runs a program with no engine or cloud, apart from every other, and returns what it declared.
 * It rejects with the first error that the program throws or logs.
 */
export async function simulate<T>(program: () => T, options: SimulationOptions = {}): Promise<Simulation<Exported<T>>> {
  const { project = "project", stack = "test", organization, preview = false } = options;
  const cloud = new SimulatedCloud(options);
  const logs: Simulation["logs"] = [];
  const run = new Execution({
    project,
    stack,
    organization,
    rootDirectory: process.cwd(),
    dryRun: preview,
    config: toConfig(project, options.config),
    isMocked: true,
    monitor: async (scope) => pretendEngine(scope, cloud),
    engine: localClient(Engine, { log: ({ severity, message }) => void logs.push({ severity, message }) }),
  });
  const outcome = await run.execute(() => new Stack(() => runOnce(program)).__data);
  await run.scope.close();
  if (outcome.errors.length > 0) throw outcome.errors[0];
  if (!outcome.succeeded) throw new Error(logs.find(({ severity }) => severity === "error")?.message);
  const rootUrn = rootStackUrn(stack, project);
  const records = [...cloud.records.values()].filter(({ request }) => request.urn !== rootUrn);
  const resources = records.map((record) => toSimulated(record, rootUrn));
  const stackOutputs = cloud.find(rootUrn)?.outputs ?? {};
  return {
    resources,
    outputs: forTest(stackOutputs) as Exported<T>,
    secretOutputs: secretNames(stackOutputs),
    calls: cloud.calls,
    logs,
    ...finders(resources, await instancesByUrn(run.scope.store.stackResource)),
  };
}
