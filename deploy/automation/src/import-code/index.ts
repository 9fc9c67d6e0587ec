import { TARGETS, type ResourceClass, type Target } from "@purlin/codegen";
import type { DeploymentResult, ImportSpec } from "@purlin/engine";
import { formatCode } from "@purlin/packaging";
import { findPackage } from "@purlin/packaging/scaffold";
import { packageOfType, parseProviderReference } from "@purlin/protocol/urn";
import { toJson } from "@purlin/protocol/values";
import type { PackageModel } from "@purlin/schema";
import type { ResourceState } from "@purlin/state/snapshot";
import { messageOf } from "@purlin/support";
import { listConfig, setConfig } from "../config/index.js";
import type { StackSession } from "../workspace/index.js";
import type { ImportDocument } from "./document.js";
import { importCode, type ImportCode } from "./program-code.js";
import { type ImportRequest, resolveImports } from "./request.js";
import { classesOf, completeSpec, pluginModel, recordedModel } from "./schemas.js";

export { writeImportFile } from "./from-preview.js";
export { type ImportDocument, type ImportResource, readImportFile } from "./document.js";

export interface PreparedImport {
  /** For the `imports` of an operation. */
  readonly specs: readonly ImportSpec[];
  /**
   * TypeScript that declares what the operation imported. It reads secret inputs from config, and unless `dryRun`
   * they are saved there, encrypted.
   */
  code(result: DeploymentResult, options: { readonly dryRun: boolean }): Promise<string>;
}

type Models = ReadonlyMap<string, PackageModel | undefined>;

function pluginOf(state: ResourceState, { snapshot }: DeploymentResult): Parameters<typeof pluginModel>[1] {
  const reference = parseProviderReference(state.provider ?? "");
  const { version, pluginDownloadURL: url } =
    snapshot.resources.find(({ urn }) => urn === reference?.urn)?.inputs ?? {};
  const text = (value: unknown): string | undefined => (typeof value === "string" ? value : undefined);
  return { name: packageOfType(state.type), version: text(version), downloadUrl: text(url) };
}

async function findClasses(
  { workspace }: StackSession,
  target: Target,
  recorded: Models,
  result: DeploymentResult,
): Promise<Map<string, ResourceClass>> {
  const samples = new Map(
    result.imported.filter(({ custom }) => custom).map((state) => [packageOfType(state.type), state]),
  );
  const classes = new Map<string, ResourceClass>();
  const types = new Set(result.imported.map(({ type }) => type));
  for (const [name, sample] of samples) {
    // The resources are in the state by now, so a missing schema must not cost the user their code.
    const model =
      recorded.get(name) ??
      (await pluginModel(workspace, pluginOf(sample, result)).catch((error: unknown) => {
        workspace.context.notice?.(`The code for ${name} is untyped, since it has no schema. ${messageOf(error)}`);
      }));
    for (const [token, found] of model ? classesOf(model, target) : []) if (types.has(token)) classes.set(token, found);
  }
  return classes;
}

async function saveSecrets(session: StackSession, { secrets }: ImportCode): Promise<void> {
  if (secrets.size === 0) return;
  const assignments = [...secrets].map(([key, value]) => {
    return { key, value: typeof value === "string" ? value : JSON.stringify(toJson(value, () => null)), secret: true };
  });
  await setConfig(session, assignments);
  const keys = [...secrets.keys()].join(", ");
  session.workspace.context.notice?.(`The code reads these secrets from config, where they are now saved: ${keys}.`);
}

async function writeCode(
  session: StackSession,
  { request, recorded }: { readonly request: ImportRequest; readonly recorded: Models },
  result: DeploymentResult,
  dryRun: boolean,
): Promise<string> {
  const { dir, name } = session.project;
  const ownKeys = Object.keys((await listConfig(session)).entries).filter((key) => key.startsWith(`${name}:`));
  const usesPublishedSdk = !findPackage(dir, "purlin") && findPackage(dir, "@pulumi/pulumi") !== undefined;
  const target = await TARGETS.nodejs();
  const program = importCode(target, {
    request,
    states: result.imported,
    classes: await findClasses(session, target, recorded, result),
    runtimeName: usesPublishedSdk ? "@pulumi/pulumi" : "purlin",
    takenConfigKeys: ownKeys.map((key) => key.slice(name.length + 1)),
  });
  if (!dryRun) await saveSecrets(session, program);
  return formatCode(program.code, { printWidth: 100 });
}

/** Checks what is to be imported, before anything runs. `protect` is true by default, as in Pulumi. */
export async function prepareImport(
  session: StackSession,
  document: ImportDocument,
  { protect = true }: { readonly protect?: boolean } = {},
): Promise<PreparedImport> {
  const request = resolveImports(document, { stack: session.ref.name, project: session.project.name, protect });
  const recorded = new Map<string, PackageModel | undefined>();
  const specs: ImportSpec[] = [];
  for (const { spec } of request.entries) {
    const name = packageOfType(spec.type);
    if (!recorded.has(name)) recorded.set(name, await recordedModel(session.workspace, name));
    const model = recorded.get(name);
    specs.push(model ? completeSpec(spec, model) : spec);
  }
  return { specs, code: (result, { dryRun }) => writeCode(session, { request, recorded }, result, dryRun) };
}
export { addToOutFile, checkOutFile } from "./out-file.js";
