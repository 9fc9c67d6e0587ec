// Works out a provider's schema from its TypeScript types and doc comments.
import type { PackageSpec } from "@purlin/schema";
import { memberToken } from "@purlin/sdk-nodejs/provider/hosting";
import { loadCompiler, Node, type SourceFile, type Symbol as TsSymbol, type Type } from "./compiler.js";
import { componentInstance, componentSchema } from "./components.js";
import { memberDocs } from "./docs.js";
import { withFormerProperties } from "./former-properties.js";
import { MEMBER_KEY, withFormerTypes } from "./former-types.js";
import { withImplementation } from "./kit-options.js";
import { configSchema, functionSchema, resourceSchema, type Member } from "./members.js";
import { locationOf, Problems } from "./problems.js";
import { filesRead, loadEntry, reportCompilerErrors } from "./program.js";
import { ownDeclaration, propertyType } from "./type-tests.js";
import { TypeMapper } from "./types.js";

export interface InferenceRequest {
  /** Holds the `tsconfig.json`, if there is one. */
  readonly folder: string;
  readonly entry: string;
  /** The name, version and other facts that do not come from the code. */
  readonly header: PackageSpec;
  /** The header is a whole schema that the author wrote, so nothing is added to it. */
  readonly isWhole?: boolean;
  /** Finds these component classes wherever they are declared, in place of what the entry exports. */
  readonly componentNames?: readonly string[];
  /** Also refuses code with type errors. */
  readonly typeCheck?: boolean;
}

export interface Inference {
  /** Whether the entry's default export is a provider's definition, or it only exports component classes. */
  readonly form: "definition" | "components";
  readonly schema: PackageSpec;
  readonly files: readonly string[];
}

type Section = "resources" | "functions" | "components";
type Listing = Record<Section, readonly TsSymbol[]> & { readonly configure?: Type; readonly at: Node };

const SECTIONS: readonly Section[] = ["resources", "functions", "components"];

function listedInDefinition(entry: SourceFile): Listing | undefined {
  const exported = entry.getDefaultExportSymbol();
  const at = ownDeclaration(exported, entry);
  const type = exported?.getTypeAtLocation(at);
  if (!type || !SECTIONS.some((section) => type.getProperty(section))) return undefined;
  const [resources = [], functions = [], components = []] = SECTIONS.map((section) =>
    propertyType(type, section, at)?.getProperties(),
  );
  return { resources, functions, components, configure: propertyType(type, "configure", at), at };
}

function looseComponents(entry: SourceFile, names: readonly string[] | undefined): Listing | undefined {
  const declared = (): TsSymbol[] => {
    const classes = entry
      .getProject()
      .getSourceFiles()
      .flatMap((source) => source.getClasses());
    return classes.filter((node) => names?.includes(node.getName() ?? "")).map((node) => node.getSymbolOrThrow());
  };
  const exported = (): TsSymbol[] => entry.getExportSymbols().map((symbol) => symbol.getAliasedSymbol() ?? symbol);
  const components = (names ? declared() : exported()).filter((symbol) => {
    const isAbstract = symbol.getDeclarations().some((node) => Node.isClassDeclaration(node) && node.isAbstract());
    return !isAbstract && symbol.getValueDeclaration() && componentInstance(symbol.getTypeAtLocation(entry));
  });
  return components.length > 0 ? { resources: [], functions: [], components, at: entry } : undefined;
}

function toMember(symbol: TsSymbol, packageName: string, listing: Listing, problems: Problems): Member {
  const key = symbol.getName();
  const at = ownDeclaration(symbol, listing.at);
  if (!MEMBER_KEY.test(key))
    problems.add(locationOf(at), `"${key}" is not a valid name.`, 'Write it like Zone or "dns/Zone".');
  return {
    name: key.slice(key.lastIndexOf("/") + 1),
    token: memberToken(packageName, key),
    type: symbol.getTypeAtLocation(at),
    at,
    docs: memberDocs(symbol, problems),
  };
}

function buildSchema(header: PackageSpec, listing: Listing, form: Inference["form"], problems: Problems): PackageSpec {
  const membersOf = (section: Section): Member[] =>
    listing[section].map((symbol) => toMember(symbol, header.name, listing, problems));
  const mapper = new TypeMapper(header.name, problems);
  const config = configSchema(mapper, listing.configure, listing.at);
  const resources = Object.fromEntries(
    membersOf("resources").map((member) => [member.token, withImplementation(resourceSchema(mapper, member), member)]),
  );
  const functions = Object.fromEntries(
    membersOf("functions").map((member) => [member.token, functionSchema(mapper, member)]),
  );
  const components = membersOf("components");
  for (const { type, token } of components) mapper.components.set(componentInstance(type)?.getSymbol(), token);
  for (const member of components) {
    if (member.token in resources)
      problems.add(locationOf(member.at), `${member.name} is both a resource and a component.`);
    // Classes written for Pulumi's component hosts have public helpers that were never meant to be called remotely.
    const { resource, methods } = componentSchema(mapper, member, form === "definition");
    resources[member.token] = resource;
    Object.assign(functions, methods);
  }
  const schema = { ...header, ...config, resources, functions, types: mapper.named.specs };
  const renamed = withFormerProperties(schema, (problem, fix) => problems.add(locationOf(listing.at), problem, fix));
  return withFormerTypes(renamed, [...membersOf("resources"), ...components], membersOf("functions"), problems);
}

function withoutBlanks(schema: PackageSpec): PackageSpec {
  const isEmptyList = (value: unknown): boolean => Array.isArray(value) && value.length === 0;
  return JSON.parse(
    JSON.stringify(schema, (_, value: unknown) => (isEmptyList(value) ? undefined : value)),
  ) as PackageSpec;
}

/** Undefined when the entry exports neither a definition nor components. */
export function inferSchema(request: InferenceRequest): Inference | undefined {
  const { folder, entry, header, componentNames, typeCheck = false } = request;
  loadCompiler(folder);
  const problems = new Problems();
  const source = loadEntry(folder, entry);
  reportCompilerErrors(source, typeCheck, problems);
  problems.throwIfAny();
  const definition = componentNames ? undefined : listedInDefinition(source);
  const listing = definition ?? looseComponents(source, componentNames);
  if (!listing) return undefined;
  const form = definition ? "definition" : "components";
  const schema = request.isWhole ? header : withoutBlanks(buildSchema(header, listing, form, problems));
  problems.throwIfAny();
  return { form, schema, files: filesRead(source) };
}
