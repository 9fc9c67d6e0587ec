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
  /** Where there is no error, only this many warnings get a line, which is dear to find. They come first. */
  readonly warningsShown?: number;
}

export interface BoundSchema {
  /** Left out when any diagnostic is an error. */
  readonly model: PackageModel | undefined;
  /** In the order of the file. */
  readonly diagnostics: readonly Diagnostic[];
}

const LAST = Number.MAX_SAFE_INTEGER;

function duplicateKey(pointer: string): Finding {
  const message = `The key ${quote(keysOf(pointer).at(-1))} is written twice. Only the last one counts.`;
  return { code: "schema/duplicate-key", pointer, message, fix: "Remove or rename one of them." };
}

function toDiagnostics(document: SchemaDocument, findings: readonly Finding[], options: BindOptions): Diagnostic[] {
  if (findings.length === 0) return [];
  const { strict = false, warningsShown = Infinity } = options;
  const isError = ({ code }: Finding): boolean => LEVELS[code] === "error" || (strict && LEVELS[code] === "tolerated");
  const shown = findings.some(isError) ? findings : findings.slice(0, warningsShown);
  const positions = shown.length > 0 ? document.locate(shown.map(({ pointer }) => pointer)) : undefined;
  const diagnostics = findings.map((finding): Diagnostic => {
    const { code, message, pointer, fix } = finding;
    const severity = isError(finding) ? "error" : "warning";
    return { code, severity, message, file: document.file, ...positions?.get(pointer), pointer, fix };
  });
  return diagnostics.sort((a, b) => (a.line ?? LAST) - (b.line ?? LAST) || (a.column ?? 0) - (b.column ?? 0));
}

/** Checks a schema and resolves its references. It finds every mistake in one run, and throws for none. */
export function bindSchema(document: SchemaDocument, options: BindOptions = {}): BoundSchema {
  const { strict = false, references = [] } = options;
  const structure = checkStructure(document.value);
  if ("code" in structure) return { model: undefined, diagnostics: toDiagnostics(document, [structure], options) };
  const { spec, findings, damaged } = structure;
  const model = bindPackage(spec, references, (code, { pointer }, message, fix) => {
    if (!damaged.has(pointer)) findings.push({ code, pointer, message, fix });
  });
  const duplicates = strict ? document.duplicateKeys().map(duplicateKey) : [];
  const diagnostics = toDiagnostics(document, [...findings, ...duplicates], options);
  return { model: diagnostics.some(({ severity }) => severity === "error") ? undefined : model, diagnostics };
}

/** Binds a schema that a program made. Throws an `InvalidSchemaError` that lists its mistakes. */
export function bindSpec(spec: PackageSpec, options?: BindOptions): PackageModel {
  const { model, diagnostics } = bindSchema(documentOf(spec, "schema"), options);
  if (!model) throw new InvalidSchemaError(diagnostics);
  return model;
}
