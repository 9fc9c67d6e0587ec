import {
  createUrn,
  isProviderType,
  packageOfType,
  PROVIDER_TYPE_PREFIX,
  ROOT_STACK_TYPE,
  rootStackUrn,
  urnType,
  type Urn,
} from "@purlin/protocol/urn";
import type { ResourceState } from "@purlin/state/snapshot";
import { UserError } from "../error-codes.js";
import type { ImportSpec } from "../options.js";
import { referenceTo } from "../planner/graph.js";
import { suggestUrn } from "../planner/selection.js";
import { completeSource, defaultProvider, packageConfig } from "../providers/defaults.js";
import { extensionFieldsOf } from "../providers/extensions.js";
import { withSource, type PackageSource } from "../providers/settings.js";
import { objectIdOf } from "../providers/terraform/ids.js";
import type { Run } from "../run/run.js";
import { timestamp } from "../steps/apply.js";
import { describeObject } from "../steps/describe-import.js";
import { executeStep, succeeds } from "../steps/execute.js";
import { registerResource } from "../steps/register.js";

interface Item {
  readonly spec: ImportSpec;
  readonly urn: Urn;
  readonly parent: Urn;
}

/** Adopts existing objects with no program. Resolves with those it adopted, or found adopted already. */
export async function importResources(run: Run): Promise<ResourceState[]> {
  const { ledger, options } = run;
  const root = ledger.graph.entries.find(({ state }) => state.type === ROOT_STACK_TYPE && !state.parent)?.state;
  const stackUrn = root?.urn ?? rootStackUrn(options.stack, options.project);
  const items = resolveItems(run, stackUrn);
  await keepExisting(run);
  if (!root)
    await registerResource(run, {
      state: { urn: stackUrn, type: ROOT_STACK_TYPE, custom: false, inputs: {}, outputs: {} },
    });

  const providers = new Map<Urn, Promise<string>>();
  const imports = new Map<Urn, Promise<ResourceState | undefined>>();
  const importOne = async (item: Item): Promise<ResourceState | undefined> => {
    const { parent, spec } = item;
    for (const needed of [parent, spec.provider]) {
      if (needed && imports.has(needed) && !(await imports.get(needed))) return undefined;
    }
    const upstream = await Promise.all((spec.dependencies ?? []).map(async (urn) => imports.get(urn)));
    const dependencies = spec.dependencies?.filter((_, index) => upstream[index]);
    const adoption = adopt(run, { ...item, spec: { ...spec, dependencies } }, providers);
    return (await succeeds(run, adoption, item.urn)) ? adoption : undefined;
  };
  for (const item of items) imports.set(item.urn, importOne(item));
  const imported = (await Promise.all(imports.values())).filter((state) => state !== undefined);
  if (!run.control.failed && !run.control.stopped) await addStackOutputs(run, stackUrn);
  return imported;
}

async function addStackOutputs({ ledger, options, registrations, reporter }: Run, stackUrn: Urn): Promise<void> {
  const added = options.imports?.find(({ type }) => type === ROOT_STACK_TYPE)?.found?.outputs;
  if (!added) return;
  const entry = registrations.resultOf(stackUrn)?.entry ?? ledger.graph.live(stackUrn)!;
  const outputs = { ...entry.state.outputs, ...reporter.tracer.markProperties(added) };
  await ledger.edit(entry, { ...entry.state, outputs });
}

/** Vets every spec before any is imported. */
function resolveItems(run: Run, stackUrn: Urn): Item[] {
  const { stack, project, imports = [] } = run.options;
  const items = new Map<Urn, Item>();
  const urnsByName = new Map<string, Urn>();
  for (const spec of imports.filter(({ type }) => type !== ROOT_STACK_TYPE)) {
    const named = typeof spec.parent === "object" ? urnsByName.get(spec.parent.name) : spec.parent;
    if (typeof spec.parent === "object" && !named)
      throw badImport(spec, `its parent "${spec.parent.name}" is not listed before it`);
    const parent = named ?? stackUrn;
    if (parent !== stackUrn && !items.has(parent)) requireInState(run, spec, "parent", parent);
    if (spec.provider && !items.has(spec.provider)) requireInState(run, spec, "provider", spec.provider);

    const urn = createUrn(stack, project, parent, spec.type, spec.name);
    if (items.has(urn)) throw badImport(spec, "it is listed twice");
    vetSpec(spec, run.ledger.graph.live(urn)?.state);
    items.set(urn, { spec, urn, parent });
    urnsByName.set(spec.name, urn);
  }
  return [...items.values()];
}

function providerPackageOf({ type, extension }: ImportSpec): string {
  return extension?.base ?? packageOfType(type);
}

function vetSpec(spec: ImportSpec, existing: ResourceState | undefined): void {
  if (spec.settingsFrom !== undefined) return;
  if (isProviderType(spec.type)) throw badImport(spec, "a provider is made by the program, not imported");
  if (!spec.component && !spec.id) throw badImport(spec, "it has no ID");
  if (!spec.component && !/^[^:]+:[^:]*:[^:]+$/.test(spec.type))
    throw badImport(spec, "its type is not of the form package:module:Name");
  if (spec.provider && urnType(spec.provider) !== PROVIDER_TYPE_PREFIX + providerPackageOf(spec)) {
    throw badImport(spec, `${spec.provider} is not a provider of its package`);
  }
  const knownIds = existing ? [objectIdOf(existing), existing.importID] : [];
  const isSameObject = !existing?.external && (spec.component || knownIds.includes(spec.id));
  if (existing && !isSameObject)
    throw badImport(spec, `the stack already has ${existing.urn}`, "Import it under another name.");
}

function requireInState({ ledger }: Run, spec: ImportSpec, role: string, urn: Urn): void {
  if (ledger.graph.live(urn)) return;
  const known = ledger.graph.entries.map(({ state }) => state.urn);
  throw badImport(spec, `its ${role} ${urn} is not in the stack`, suggestUrn(urn, known));
}

function badImport({ type, name }: ImportSpec, fault: string, fix?: string): UserError {
  return new UserError(`The ${type} "${name}" cannot be imported: ${fault}.`, { code: "engine/bad-import", fix });
}

async function keepExisting(run: Run): Promise<void> {
  for (const entry of run.ledger.graph.entries.filter(({ state }) => !state.delete)) {
    const { state } = entry;
    await executeStep(run, { op: "same", old: state, new: state }, { work: async () => run.ledger.keep(entry) });
  }
}

async function adopt(
  run: Run,
  { spec, urn, parent }: Item,
  providers: Map<Urn, Promise<string>>,
): Promise<ResourceState | undefined> {
  const existing = run.ledger.graph.live(urn);
  if (existing) return existing.state;
  if (spec.settingsFrom !== undefined) {
    const source = completeSource(sourceOf(spec), run.defaultPlugins);
    const inputs = withSource(packageConfig(spec.settingsFrom, run.options.config), source);
    const state = { urn, type: spec.type, custom: true, parent, inputs, outputs: {} };
    return (await registerResource(run, { state })).state;
  }
  const provider = spec.component ? undefined : await providerFor(run, spec, providers);
  const now = timestamp();
  const { type, protect, retainOnDelete, dependencies, propertyDependencies } = spec;
  const state: ResourceState = {
    urn,
    type,
    custom: !spec.component,
    parent,
    provider,
    protect,
    retainOnDelete,
    dependencies,
    propertyDependencies,
    inputs: {},
    outputs: {},
    created: now,
    modified: now,
    ...(provider && spec.extension && extensionFieldsOf(spec.extension)),
  };
  run.plan.admit({ ops: ["import"], next: state });

  let adopted: ResourceState | undefined;
  const work = async (): Promise<{ old?: ResourceState; new?: ResourceState }> => {
    adopted = state.custom ? await describeObject(run, spec, state) : state;
    if (!adopted) return {};
    await run.ledger.add(adopted, {});
    return { old: adopted, new: adopted };
  };
  await executeStep(run, { op: "import", new: state }, { work, calls: "change", isolated: true });
  return adopted;
}

async function providerFor(run: Run, spec: ImportSpec, made: Map<Urn, Promise<string>>): Promise<string> {
  const { graph } = run.ledger;
  if (spec.provider) return referenceTo(run.registrations.stateOf(spec.provider) ?? graph.live(spec.provider)!.state);
  const state = defaultProvider(completeSource(sourceOf(spec), run.defaultPlugins), run.options);
  const existing = graph.live(state.urn);
  if (existing) return referenceTo(existing.state);
  const reference = made.get(state.urn) ?? registerResource(run, { state }).then((result) => referenceTo(result.state));
  made.set(state.urn, reference);
  return reference;
}

function sourceOf(spec: ImportSpec): PackageSource {
  const { version, pluginDownloadUrl: downloadUrl, parameterization } = spec;
  const name = providerPackageOf(spec);
  if (!parameterization) return { name, version, downloadUrl };
  const { pluginName, pluginVersion, value } = parameterization;
  return {
    name: pluginName,
    version: pluginVersion,
    downloadUrl,
    parameterization: { name, version: version ?? "", value },
  };
}
