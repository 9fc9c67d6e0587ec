// What is saved of a resource: its inputs and the provider's outputs, together.
import {
  containsSecret,
  getProperty,
  makeSecret,
  SETTINGS_KEY,
  UNKNOWN,
  type PropertyMap,
} from "@purlin/protocol/values";
import { markSchemaSecrets } from "./conform.js";
import { RequiredOutputs } from "./required-outputs.js";
import { inputsOf, type ObjectSchema, type PackageSchema, type ResourceSchema } from "./schema.js";
import { restoreSecrets, SecretTexts } from "./secrets.js";

/** Saved after a partial failure. The engine does not tell a provider that a resource is in that state. */
export const INCOMPLETE = "__incomplete";

/** Saved with the inputs and with the outputs of a resource that has `upgrades`: how many of them it has had. */
export const STATE_VERSION = "__stateVersion";

/** An input from an SDK that finds a renamed output under its earlier name by itself. */
export const READS_FORMER_NAMES = "__readsFormerNames";

/** What is saved beside the outputs, and kept from the author's code. */
export function isBookkeeping(name: string): boolean {
  return name === INCOMPLETE || name === SETTINGS_KEY;
}

export function pick(values: PropertyMap, wanted: (name: string) => boolean): PropertyMap {
  return Object.fromEntries(Object.entries(values).filter(([name]) => wanted(name)));
}

/** An input is saved among the outputs too, so either mark makes it a secret. */
function inputTypeOf(resource: ResourceSchema): ObjectSchema {
  const properties = Object.entries(resource.inputProperties ?? {}).map(([name, input]) => {
    const isSecretOutput = getProperty(resource.properties ?? {}, name)?.secret;
    return [name, isSecretOutput ? { ...input, secret: true } : input] as const;
  });
  return { ...inputsOf(resource), properties: Object.fromEntries(properties) };
}

export class ResourceShape {
  readonly inputType: ObjectSchema;

  constructor(
    readonly schema: PackageSchema,
    readonly resource: ResourceSchema,
  ) {
    this.inputType = inputTypeOf(resource);
  }

  withRequiredInputs(fresh: PropertyMap, saved: PropertyMap): PropertyMap {
    return new RequiredOutputs(this.schema).complete(this.inputType, fresh, saved);
  }

  withRequiredOutputs(fresh: PropertyMap, saved: PropertyMap): PropertyMap {
    return new RequiredOutputs(this.schema).complete(this.resource, fresh, saved);
  }

  isInput(name: string): boolean {
    return Object.hasOwn(this.resource.inputProperties ?? {}, name);
  }

  /** Older engines do not send the saved inputs. */
  savedInputs(state: PropertyMap, inputs: PropertyMap | undefined): PropertyMap {
    return inputs ?? pick(state, (name) => this.isInput(name));
  }

  /** What the provider added to the inputs. */
  savedOutputs(state: PropertyMap, inputs: PropertyMap): PropertyMap {
    return pick(state, (name) => !isBookkeeping(name) && !Object.hasOwn(inputs, name));
  }

  /** An output with an input's name counts only where that input was left out, as a preview assumes. */
  state(inputs: PropertyMap, outputs: PropertyMap, texts: SecretTexts, secretOutputs?: readonly string[]): PropertyMap {
    const marked = restoreSecrets(outputs, { like: inputs, texts, names: secretOutputs });
    const declared = markSchemaSecrets(this.schema, this.resource, marked);
    // One output may quote another that is secret, as a URL does a generated key.
    const traced = new SecretTexts(declared).markQuoting(declared);
    return markSchemaSecrets(this.schema, this.resource, { ...traced, ...inputs });
  }

  /** The state that a preview shows: the inputs and `known`, with every other output unknown. */
  preview(inputs: PropertyMap, known: PropertyMap): PropertyMap {
    const unknowns = Object.keys(this.resource.properties ?? {}).map((name) => [name, UNKNOWN] as const);
    return markSchemaSecrets(this.schema, this.resource, { ...Object.fromEntries(unknowns), ...known, ...inputs });
  }
}

/** For outputs that are carried over or read again: what was secret stays so. */
export function keepSecret(values: PropertyMap, saved: PropertyMap): PropertyMap {
  const entries = Object.entries(values).map(([name, value]) => {
    const lostMark = containsSecret(getProperty(saved, name) ?? null) && !containsSecret(value);
    return [name, lostMark ? makeSecret(value) : value] as const;
  });
  return Object.fromEntries(entries);
}
