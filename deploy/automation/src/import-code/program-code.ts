// Hands the imported resources to a target of the generator, which writes the program.
import type { Program, ProgramResource, Target } from "@purlin/codegen";
import { shownTopLevelKeys } from "@purlin/display";
import { findPackage } from "@purlin/packaging/scaffold";
import type { Project } from "@purlin/project";
import { parseProviderReference } from "@purlin/protocol/urn";
import { getProperty, toJson, type PropertyMap, type PropertyValue } from "@purlin/protocol/values";
import type { Property } from "@purlin/schema";
import type { ResourceState } from "@purlin/state/snapshot";
import { setConfig } from "../config/index.js";
import type { StackSession } from "../workspace/index.js";
import { ProgramValues } from "./program-values.js";
import type { ImportEntry, ImportRequest } from "./request.js";

export interface CodeInputs extends Pick<Program, "classes" | "runtimeName" | "takenConfigKeys"> {
  readonly request: ImportRequest;
  readonly states: readonly ResourceState[];
}

export interface ImportCode {
  /** Not formatted yet. */
  readonly code: string;
  /** The secrets that the code reads from config, by key. */
  readonly secrets: ReadonlyMap<string, PropertyValue>;
}

/** Only what the class takes. A required input that the provider left out is looked for in the outputs. */
function argumentsOf({ inputs, outputs }: ResourceState, properties: readonly Property[] | undefined): PropertyMap {
  if (!properties) return Object.fromEntries(shownTopLevelKeys(inputs).map((key) => [key, inputs[key]!]));
  const members = properties.map(({ name, required }) => {
    return [name, getProperty(inputs, name) ?? (required ? getProperty(outputs, name) : null) ?? null] as const;
  });
  return Object.fromEntries(members);
}

export function programResourceOf(
  { urn, label, spec }: ImportEntry,
  state: ResourceState,
  classes: Program["classes"],
  values: ProgramValues,
): ProgramResource {
  return {
    urn,
    type: state.type,
    name: spec.name,
    label,
    isCustom: state.custom,
    inputs: values.fieldsOf(argumentsOf(state, classes.get(state.type)?.inputs)),
    parent: state.parent,
    provider: spec.provider && parseProviderReference(state.provider ?? "")?.urn,
    version: spec.version,
    protect: state.protect === true,
  };
}

/** `values` has made those of the program. */
export function writeProgram(target: Target, program: Program, values: ProgramValues): ImportCode {
  const { code, secrets } = target.program(program);
  return { code, secrets: new Map(Array.from(secrets, ([key, value]) => [key, values.reveal(value)])) };
}

export function importCode(target: Target, { request, states, ...rest }: CodeInputs): ImportCode {
  const values = new ProgramValues();
  const stateByUrn = new Map(states.map((state) => [state.urn, state]));
  const resources = request.entries.flatMap((entry) => {
    const state = stateByUrn.get(entry.urn);
    return state ? programResourceOf(entry, state, rest.classes, values) : [];
  });
  return writeProgram(target, { ...rest, resources, variables: request.known }, values);
}

export function runtimeNameOf({ dir }: Project): string {
  const usesPublishedSdk = !findPackage(dir, "purlin") && findPackage(dir, "@pulumi/pulumi") !== undefined;
  return usesPublishedSdk ? "@pulumi/pulumi" : "purlin";
}

export function secretConfigText(value: PropertyValue): string {
  return typeof value === "string" ? value : JSON.stringify(toJson(value, () => null));
}

export async function saveSecrets(session: StackSession, { secrets }: ImportCode): Promise<void> {
  if (secrets.size === 0) return;
  const assignments = [...secrets].map(([key, value]) => ({ key, value: secretConfigText(value), secret: true }));
  await setConfig(session, assignments);
  const keys = [...secrets.keys()].join(", ");
  session.workspace.context.notice?.(`The code reads these secrets from config, where they are now saved: ${keys}.`);
}
