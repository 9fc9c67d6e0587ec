// Hands the imported resources to a target of the generator, which writes the program.
import type { Program, ProgramResource, Target } from "@purlin/codegen";
import { shownTopLevelKeys } from "@purlin/display";
import { parseProviderReference } from "@purlin/protocol/urn";
import { getProperty, type PropertyMap, type PropertyValue } from "@purlin/protocol/values";
import type { Property } from "@purlin/schema";
import type { ResourceState } from "@purlin/state/snapshot";
import { ProgramValues } from "./program-values.js";
import type { ImportRequest } from "./request.js";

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

function resourcesOf({ request, states, classes }: CodeInputs, values: ProgramValues): ProgramResource[] {
  const stateByUrn = new Map(states.map((state) => [state.urn, state]));
  return request.entries.flatMap(({ urn, label, spec }) => {
    const state = stateByUrn.get(urn);
    if (!state) return [];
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
  });
}

export function importCode(target: Target, inputs: CodeInputs): ImportCode {
  const { request, classes, runtimeName, takenConfigKeys } = inputs;
  const values = new ProgramValues();
  const resources = resourcesOf(inputs, values);
  const program = { resources, classes, variables: request.known, runtimeName, takenConfigKeys };
  const { code, secrets } = target.program(program);
  return { code, secrets: new Map(Array.from(secrets, ([key, value]) => [key, values.reveal(value)])) };
}
