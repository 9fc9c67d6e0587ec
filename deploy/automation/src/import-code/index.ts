import type { ResourceClass, Target } from "@purlin/codegen";
import type { DeploymentResult, ImportSpec } from "@purlin/engine";
import { asAddedTo } from "@purlin/packaging/added";
import { parseProviderReference } from "@purlin/protocol/urn";
import type { PackageModel } from "@purlin/schema";
import { listConfig } from "../config/index.js";
import type { StackSession } from "../workspace/index.js";
import type { ImportDocument } from "./document.js";
import { programLanguageOf } from "./languages.js";
import { importCode, runtimeNameOf, saveSecrets } from "./program-code.js";
import { type ImportRequest, resolveImports } from "./request.js";
import { classesOf, completeSpec, ImportSchemas } from "./schemas.js";
import { withTerraformTypes } from "./terraform/type-names.js";

export { writeImportFile } from "./from-preview.js";
export { type ImportDocument, type ImportResource, readImportFile } from "./document.js";
export { prepareTerraformImport, type TerraformImport } from "./terraform/index.js";

export interface PreparedImport {
  /** For the `imports` of an operation. */
  readonly specs: readonly ImportSpec[];
  /**
   * Code in the project's language that declares what was imported. It reads secret inputs from config, and unless
   * `dryRun` they are saved there, encrypted.
   */
  code(result: DeploymentResult, options: { readonly dryRun: boolean }): Promise<string>;
}

async function findClasses(
  { project }: StackSession,
  schemas: ImportSchemas,
  target: Target,
  result: DeploymentResult,
): Promise<Map<string, ResourceClass>> {
  const samples = new Map(result.imported.filter(({ custom }) => custom).map((state) => [state.type, state]));
  const models = new Set<PackageModel>();
  for (const [type, sample] of samples) {
    const reference = parseProviderReference(sample.provider ?? "");
    const provider = result.snapshot.resources.find(({ urn }) => urn === reference?.urn);
    const model = await schemas.modelOf(type, provider);
    if (model) models.add(model);
  }
  const added = await Promise.all(Array.from(models, (model) => asAddedTo(project, model)));
  const classes = added.flatMap((model) => classesOf(model, target));
  return new Map(classes.filter(([token]) => samples.has(token)));
}

async function writeCode(
  session: StackSession,
  { request, schemas }: { readonly request: ImportRequest; readonly schemas: ImportSchemas },
  result: DeploymentResult,
  dryRun: boolean,
): Promise<string> {
  const { name } = session.project;
  const ownKeys = Object.keys((await listConfig(session)).entries).filter((key) => key.startsWith(`${name}:`));
  const { loadTarget, format } = programLanguageOf(session.project);
  const target = await loadTarget();
  const program = importCode(target, {
    request,
    states: result.imported,
    classes: await findClasses(session, schemas, target, result),
    runtimeName: runtimeNameOf(session.project),
    takenConfigKeys: ownKeys.map((key) => key.slice(name.length + 1)),
  });
  if (!dryRun) await saveSecrets(session, program);
  return format ? format(program.code) : program.code;
}

/** Checks what is to be imported, before anything runs. `protect` is true by default, as in Pulumi. */
export async function prepareImport(
  session: StackSession,
  document: ImportDocument,
  { protect = true, generateCode = true }: { readonly protect?: boolean; readonly generateCode?: boolean } = {},
): Promise<PreparedImport> {
  if (generateCode) programLanguageOf(session.project);
  const typed = await withTerraformTypes(session.workspace, document);
  const request = resolveImports(typed, { stack: session.ref.name, project: session.project.name, protect });
  const schemas = new ImportSchemas(session.workspace);
  const specs: ImportSpec[] = [];
  for (const { spec } of request.entries) {
    const model = await schemas.recorded(spec.type);
    const completed = model ? completeSpec(spec, model) : spec;
    specs.push({ ...completed, secretPaths: (provider) => schemas.secretPaths(spec.type, provider) });
  }
  return { specs, code: (result, { dryRun }) => writeCode(session, { request, schemas }, result, dryRun) };
}
export { programLanguageOf };
export { addToOutFile, checkOutFile, type ProgramFiles } from "./out-file.js";
