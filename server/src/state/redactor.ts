// Marked secrets are encrypted. But an ID is stored in the clear, and under the Pulumi CLI so is a provider's copy of
// a secret in another property or in a message. Whoever may not decrypt gets those masked.
import { isDistinctive, MASK, Masker, textsOf } from "@purlin/protocol/masking";
import { isProviderType, ROOT_STACK_TYPE } from "@purlin/protocol/urn";
import type { PropertyValue } from "@purlin/protocol/values";
import type { WireUpdate } from "@purlin/state/service-api";
import { isObject } from "@purlin/support";
import { unseal } from "../keys/sealing.js";
import { mapJson, mapResources, resourcesOf, type Resource, type State } from "./model.js";
import { mapPlainTexts, secretsWithin } from "./secret-marks.js";

function parsed(json: string): PropertyValue {
  try {
    return JSON.parse(json) as PropertyValue;
  } catch {
    return json;
  }
}

function ciphertextsIn(config: WireUpdate["config"]): string[] {
  const found: string[] = [];
  for (const { string, object } of Object.values(config ?? {}).filter(({ secret }) => secret)) {
    if (!object) found.push(string);
    else
      mapJson(parsed(string), (it) =>
        isObject(it) && typeof it.secure === "string" ? found.push(it.secure) : undefined,
      );
  }
  return found;
}

export class Redactor {
  /** A short secret is masked in messages alone: in a property, it is more likely chance than a copy. */
  private readonly inProperties = new Masker();
  private readonly inMessages = new Masker();
  /** By ciphertext. One that is missing is under a key that the server does not have. */
  private readonly texts = new Map<unknown, readonly string[]>();
  knowsSecrets = false;

  constructor(private readonly key: Buffer) {}

  learnState(state: State): this {
    for (const { ciphertext } of secretsWithin(state.deployment)) this.learn(ciphertext, parsed);
    this.remember(resourcesOf(state).flatMap(({ id, idHoldsSecret }) => (id && idHoldsSecret ? id : [])));
    return this;
  }

  learnConfig(config: WireUpdate["config"]): this {
    for (const ciphertext of ciphertextsIn(config)) this.learn(ciphertext, (text) => text);
    return this;
  }

  message(text: string): string {
    return this.knowsSecrets ? this.inMessages.mask(text) : text;
  }

  properties<Value>(value: Value): Value {
    return this.knowsSecrets ? mapPlainTexts(value, (text) => this.inProperties.mask(text)) : value;
  }

  /** A stack's outputs stay as the program gave them, because other stacks deploy what they read there. */
  resource(resource: Resource): Resource {
    if (resource.type === ROOT_STACK_TYPE) return resource;
    const id = this.id(resource);
    const hasCopyOfId = id !== resource.id && resource.outputs?.id === resource.id;
    const outputs = hasCopyOfId ? { ...resource.outputs, id } : resource.outputs;
    const importID =
      typeof resource.importID === "string" ? this.id({ ...resource, id: resource.importID }) : undefined;
    return {
      ...resource,
      id,
      importID,
      ...this.properties({ inputs: resource.inputs, outputs, initErrors: resource.initErrors }),
    };
  }

  id(resource: Resource): string | undefined {
    const { id, type } = resource;
    // The engine makes up a provider's ID, and other resources name it.
    if (!id || isProviderType(type)) return id;
    return this.mayHoldSecret(id, resource) ? MASK : this.properties(id);
  }

  state(state: State): State {
    return { ...state, deployment: mapResources(state.deployment, (resource) => this.resource(resource)) };
  }

  private mayHoldSecret(id: string, { idHoldsSecret, inputs, outputs }: Resource): boolean {
    const mayBeInId = (ciphertext: unknown): boolean =>
      this.texts.get(ciphertext)?.some((it) => id.includes(it)) ?? true;
    return idHoldsSecret || secretsWithin([inputs, outputs]).some(({ ciphertext }) => mayBeInId(ciphertext));
  }

  private learn(ciphertext: unknown, read: (text: string) => PropertyValue): void {
    if (typeof ciphertext !== "string" || this.texts.has(ciphertext)) return;
    const plaintext = unseal(this.key, ciphertext)?.toString();
    if (plaintext === undefined) return;
    const texts = textsOf(read(plaintext)).map(({ text }) => text);
    this.texts.set(ciphertext, texts);
    this.remember(texts);
  }

  private remember(texts: readonly string[]): void {
    this.knowsSecrets ||= texts.length > 0;
    this.inMessages.learnTexts(texts);
    this.inProperties.learnTexts(texts.filter(isDistinctive));
  }
}
