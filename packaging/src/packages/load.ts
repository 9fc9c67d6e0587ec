import {
  bindSchema,
  documentOf,
  formatDiagnostic,
  InvalidSchemaError,
  isVersion,
  readSchema,
  withoutPrefix,
  type Diagnostic,
  type PackageModel,
  type SchemaDocument,
} from "@purlin/schema";
import { isUserError } from "@purlin/support";
import { UserError } from "../error-codes.js";
import { holdSecrets, installedSource, unresolvedTypes } from "./installed-references.js";
import type { FoundSchema, SchemaRequest } from "./source.js";
import { findSchema } from "./sources.js";

export interface PackageRequest extends SchemaRequest {
  /** Replaces the schema's version. */
  readonly version?: string;
  /** Sources of the packages that the schema refers to. */
  readonly references?: readonly string[];
}

export interface LoadedPackage {
  readonly model: PackageModel;
  readonly version: string | undefined;
  readonly found: FoundSchema;
}

type Finder = (request: SchemaRequest) => Promise<FoundSchema>;

const MOST_WARNINGS_SHOWN = 5;

async function documentFrom({ schema, origin }: FoundSchema): Promise<SchemaDocument> {
  return typeof schema === "string" || Buffer.isBuffer(schema)
    ? readSchema(schema, origin)
    : documentOf(schema, origin);
}

async function loadReference(source: string, { dir, env }: PackageRequest): Promise<PackageModel> {
  return (await loadPackage({ source, args: [], dir, env, log: () => {} })).model;
}

async function loadReferences(request: PackageRequest): Promise<PackageModel[]> {
  const models: PackageModel[] = [];
  for (const source of request.references ?? []) models.push(await loadReference(source, request));
  return models;
}

function logWarnings(warnings: readonly Diagnostic[], { log }: SchemaRequest): void {
  for (const warning of warnings.slice(0, MOST_WARNINGS_SHOWN)) log(formatDiagnostic(warning));
  const more = warnings.length - MOST_WARNINGS_SHOWN;
  if (more > 0) log(`And ${more} more. \`purlin schema check\` lists them all.`);
}

/** Finds, checks and binds a schema. Warnings are logged, and errors thrown as one `InvalidSchemaError`. */
export async function loadPackage(request: PackageRequest, find: Finder = findSchema): Promise<LoadedPackage> {
  if (request.version !== undefined && !isVersion(request.version)) {
    throw new UserError(`The version "${request.version}" is not a semantic version.`, {
      code: "package/invalid-version",
      fix: "Write it as 1.2.3 or 1.2.3-beta.1.",
    });
  }
  if (request.docs !== undefined && request.source.split("@")[0] !== "terraform-provider") {
    throw new UserError(`--docs is for Terraform providers, and ${request.source} is not one.`, {
      code: "package/unexpected-argument",
      fix: "Leave it out. Any other package has its descriptions in its schema.",
    });
  }
  const found = await find(request);
  const document = await documentFrom(found);
  const references = await loadReferences(request);
  const { model, diagnostics } = bindSchema(document, { references });
  if (!model) throw new InvalidSchemaError(diagnostics);
  logWarnings(diagnostics, request);
  const version = request.version ?? model.version ?? found.version;
  return { model, version: version && withoutPrefix(version), found };
}

/**
 * `loadPackage` for a package that is to be generated. An installed plugin is added to the references where its types
 * have secret fields. Any other is left out, so that the code depends on the machine no more than it must.
 */
export async function loadWithSecretFields(
  request: PackageRequest,
  find?: Finder,
): Promise<LoadedPackage & { references: string[] }> {
  let loaded = await loadPackage(request, find);
  const references = [...(request.references ?? [])];
  for (const members of unresolvedTypes(loaded.model)) {
    const source = await installedSource(members[0]!, request);
    if (!source) continue;
    try {
      const other = await loadReference(source, request);
      if (!holdSecrets(members, other)) continue;
      const bound = bindSchema(await documentFrom(loaded.found), { references: [...loaded.model.references, other] });
      if (!bound.model) throw new InvalidSchemaError(bound.diagnostics);
      loaded = { ...loaded, model: bound.model };
      references.push(other.version ? `${other.name}@${other.version}` : source);
    } catch (error) {
      if (!isUserError(error)) throw error;
      request.log(`The plugin ${source} did not tell which of its fields are secret: ${error.problem}`);
    }
  }
  return { ...loaded, references };
}

/** Every mistake and warning. A text that cannot be parsed gives one diagnostic. */
export async function checkSchema(request: PackageRequest): Promise<readonly Diagnostic[]> {
  const found = await findSchema(request);
  const references = await loadReferences(request);
  try {
    return bindSchema(await documentFrom(found), { strict: true, references }).diagnostics;
  } catch (error) {
    if (error instanceof InvalidSchemaError) return error.diagnostics;
    throw error;
  }
}

/** The schema as its source gives it, valid or not. */
export async function getSchema(request: SchemaRequest): Promise<unknown> {
  return (await documentFrom(await findSchema(request))).value;
}

export { formatDiagnostic };
