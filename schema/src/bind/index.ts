import { InvalidSchemaError, keysOf, LEVELS, quote, type Diagnostic, type Finding } from "../diagnostics.js";
import type { PackageModel } from "../model.js";
import { documentOf, type SchemaDocument } from "../read/document.js";
import type { PackageSpec } from "../spec.js";
import { bindPackage } from "./package.js";
import { checkStructure } from "./structure.js";

export interface BindOptions {
  /** Counts a dangling `$ref` as an error, and looks for keys that are written twice. */
  readonly strict?: boolean;
  /** Packages that the schema refers to. References to any other are taken on trust. */
  readonly references?: readonly PackageModel[];
}

export interface BoundSchema {
  /** Left out when any diagnostic is an error. */
  readonly model: PackageModel | undefined;
  /** In the order of the file. */
  readonly diagnostics: readonly Diagnostic[];
}

function duplicateKey(pointer: string): Finding {
  const message = `The key ${quote(keysOf(pointer).at(-1))} is written twice. Only the last one counts.`;
  return { code: "schema/duplicate-key", pointer, message, fix: "Remove or rename one of them." };
}

function toDiagnostics(document: SchemaDocument, findings: readonly Finding[], strict: boolean): Diagnostic[] {
  if (findings.length === 0) return [];
  const isError = ({ code }: Finding): boolean => LEVELS[code] === "error" || (strict && LEVELS[code] === "tolerated");
  // A large schema is made by a program, and is generated from again and again with the same few warnings.
  const needsLines = strict || !document.isLarge || findings.some(isError);
  const positions = needsLines ? document.locate(findings.map(({ pointer }) => pointer)) : undefined;
  const diagnostics = findings.map((finding): Diagnostic => {
    const { code, message, pointer, fix } = finding;
    const severity = isError(finding) ? "error" : "warning";
    return { code, severity, message, file: document.file, ...positions?.get(pointer), pointer, fix };
  });
  return diagnostics.sort((a, b) => (a.line ?? 0) - (b.line ?? 0) || (a.column ?? 0) - (b.column ?? 0));
}

/** Checks a schema and resolves its references. It finds every mistake in one run, and throws for none. */
export function bindSchema(
  document: SchemaDocument,
  { strict = false, references = [] }: BindOptions = {},
): BoundSchema {
  const structure = checkStructure(document.value);
  if ("code" in structure) return { model: undefined, diagnostics: toDiagnostics(document, [structure], strict) };
  const { spec, findings, damaged } = structure;
  const model = bindPackage(spec, references, (code, { pointer }, message, fix) => {
    if (!damaged.has(pointer)) findings.push({ code, pointer, message, fix });
  });
  const duplicates = strict ? document.duplicateKeys().map(duplicateKey) : [];
  const diagnostics = toDiagnostics(document, [...findings, ...duplicates], strict);
  return { model: diagnostics.some(({ severity }) => severity === "error") ? undefined : model, diagnostics };
}

/** Binds a schema that a program made. Throws an `InvalidSchemaError` that lists its mistakes. */
export function bindSpec(spec: PackageSpec, options?: BindOptions): PackageModel {
  const { model, diagnostics } = bindSchema(documentOf(spec, "schema"), options);
  if (!model) throw new InvalidSchemaError(diagnostics);
  return model;
}
