import { Engine } from "@purlin/protocol/messages";
import { localClient } from "@purlin/protocol/rpc";
import { parseProviderReference, rootStackUrn } from "@purlin/protocol/urn";
import { Execution } from "../host/execution.js";
import { pretendEngine } from "../mocks/pretend-engine.js";
import type { Resource } from "../resource/resource.js";
import { Stack } from "../runtime/stack.js";
import { currentStore } from "../scope/store.js";
import { finders } from "./finders.js";
import { projectSettings } from "./project-settings.js";
import { descendants, forTest, secretNames, SimulatedCloud, type CloudRecord } from "./simulated-cloud.js";
import type { Exported, SimulatedResource, Simulation, SimulationOptions } from "./types.js";

/** What earlier simulations returned, to spot a module that came from the cache and so did not run. */
const seenExports = new WeakSet<object>();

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
  // Plain CommonJS has no mark, and looks like a function that returns a constant.
  const hasResources = descendants(currentStore().stackResource).length > 0;
  if (seenExports.has(exported) && (isModule || !hasResources)) {
    const fix = "Share one simulation between the tests, reset the module cache, or export a function.";
    throw new Error(`This module has run already, and importing it again does not run it.\n${fix}`);
  }
  if (isModule || hasResources) seenExports.add(exported);
  return exported;
}

/**
 * Runs a program with no engine or cloud, apart from every other, and returns what it declared.
 * It rejects with the first error that the program throws or logs.
 */
export async function simulate<T>(program: () => T, options: SimulationOptions = {}): Promise<Simulation<Exported<T>>> {
  const { stack = "test", organization, preview = false } = options;
  const settings = await projectSettings(options, stack);
  const cloud = new SimulatedCloud(options);
  const logs: Simulation["logs"] = [];
  const run = new Execution({
    ...settings,
    stack,
    organization,
    dryRun: preview,
    isMocked: true,
    monitor: async (scope) => pretendEngine(scope, cloud),
    engine: localClient(Engine, { log: ({ severity, message }) => void logs.push({ severity, message }) }),
  });
  const outcome = await run.execute(() => new Stack(() => runOnce(program)).__data);
  await run.scope.close();
  if (outcome.errors.length > 0) throw outcome.errors[0];
  if (!outcome.succeeded) throw new Error(logs.find(({ severity }) => severity === "error")?.message);
  const rootUrn = rootStackUrn(stack, settings.project);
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
