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
import { UserError } from "../error-codes.js";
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

const MOST_WARNINGS_SHOWN = 5;

async function documentFrom({ schema, origin }: FoundSchema): Promise<SchemaDocument> {
  return typeof schema === "string" || Buffer.isBuffer(schema)
    ? readSchema(schema, origin)
    : documentOf(schema, origin);
}

async function loadReferences({ references = [], dir, env }: PackageRequest): Promise<PackageModel[]> {
  const models: PackageModel[] = [];
  for (const source of references)
    models.push((await loadPackage({ source, args: [], dir, env, log: () => {} })).model);
  return models;
}

function logWarnings(warnings: readonly Diagnostic[], { log }: SchemaRequest): void {
  for (const warning of warnings.slice(0, MOST_WARNINGS_SHOWN)) log(formatDiagnostic(warning));
  const more = warnings.length - MOST_WARNINGS_SHOWN;
  if (more > 0) log(`And ${more} more. \`purlin schema check\` lists them all.`);
}

/** Finds, checks and binds a schema. Warnings are logged, and errors thrown as one `InvalidSchemaError`. */
export async function loadPackage(request: PackageRequest): Promise<LoadedPackage> {
  if (request.version !== undefined && !isVersion(request.version)) {
    throw new UserError(`The version "${request.version}" is not a semantic version.`, {
      code: "package/invalid-version",
      fix: "Write it as 1.2.3 or 1.2.3-beta.1.",
    });
  }
  const found = await findSchema(request);
  const document = await documentFrom(found);
  const references = await loadReferences(request);
  const { model, diagnostics } = bindSchema(document, { references });
  if (!model) throw new InvalidSchemaError(diagnostics);
  logWarnings(diagnostics, request);
  const version = request.version ?? model.version ?? found.version;
  return { model, version: version && withoutPrefix(version), found };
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
