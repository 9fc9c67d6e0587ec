// A package that Pulumi published does not say which of its fields are secret. Its plugin does.
import type { ForeignMember, ObjectType, PackageModel, ProviderFunction, Type } from "@purlin/schema";
import type { SchemaRequest } from "./source.js";

function leavesOf(type: Type): Type[] {
  if (type.kind === "array" || type.kind === "map") return leavesOf(type.element);
  return type.kind === "union" ? type.members.flatMap(leavesOf) : [type];
}

function typesOfFunction({ inputs, result }: ProviderFunction): Type[] {
  const properties = [...(inputs?.properties ?? []), ...(result?.kind === "inline" ? result.object.properties : [])];
  return [...properties.map(({ type }) => type), ...(result?.kind === "value" ? [result.type] : [])];
}

function* typesOf({ config, objects, provider, resources, functions }: PackageModel): Generator<Type> {
  const owners = provider ? [provider, ...resources] : resources;
  const lists = [config, ...objects.map(({ properties }) => properties)];
  for (const { inputs, outputs, state } of owners) lists.push(inputs, outputs, state?.properties ?? []);
  for (const list of lists) for (const { type } of list) yield type;
  const methods = owners.flatMap((owner) => owner.methods.map((method) => method.function));
  yield* [...functions, ...methods].flatMap(typesOfFunction);
}

/** The types of packages whose schemas the binder was not given, by package. */
export function unresolvedTypes(model: PackageModel): ForeignMember[][] {
  const byPackage = new Map<string, ForeignMember[]>();
  for (const type of typesOf(model)) {
    for (const leaf of leavesOf(type)) {
      if (leaf.kind !== "foreign" || leaf.target.definition || leaf.target.section !== "types") continue;
      const members = byPackage.get(leaf.target.package) ?? [];
      members.push(leaf.target);
      byPackage.set(leaf.target.package, members);
    }
  }
  return [...byPackage.values()];
}

/** Whether any of the package's types that are referred to has a secret field, at any depth. */
export function holdSecrets(members: readonly ForeignMember[], { objects }: PackageModel): boolean {
  const tokens = new Set(members.map(({ token }) => token));
  const reached = new Set<ObjectType>(objects.filter(({ token }) => tokens.has(token)));
  // The set grows while it is walked.
  for (const { properties } of reached) {
    if (properties.some(({ secret }) => secret)) return true;
    for (const leaf of properties.flatMap(({ type }) => leavesOf(type))) {
      if (leaf.kind === "object") reached.add(leaf.target);
    }
  }
  return false;
}

/** The source of the package's plugin, in the wanted version or else any, if it is on this machine. */
export async function installedSource(
  { package: name, version }: ForeignMember,
  { dir, env }: SchemaRequest,
): Promise<string | undefined> {
  const [{ findPlugin }, { pluginSearch }, { findProjectFile, loadProject }] = await Promise.all([
    import("@purlin/plugins"),
    import("../plugins/search.js"),
    import("@purlin/project"),
  ]);
  const projectFile = findProjectFile(dir);
  const project = projectFile ? loadProject(projectFile) : undefined;
  const search = pluginSearch({ projectDir: project?.dir ?? dir, env, project });
  if (version && (await findPlugin("resource", { name, version }, search))) return `${name}@${version}`;
  return (await findPlugin("resource", { name }, search)) && name;
}
