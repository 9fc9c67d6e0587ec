import type { UrnList } from "@purlin/protocol/messages";
import { getProperty, isSecret, NO_OTHER_OUTPUTS, type PropertyMap } from "@purlin/protocol/values";
import { setEntry } from "../markers.js";
import { dependenciesOn, toPlain } from "../marshal/deserialize.js";
import { makeOutput } from "../output/output.js";
import { failedState, settled, union, type Dependencies, type OutputState } from "../output/state.js";
import { unknown } from "../output/unknown.js";
import type { Resource } from "../resource/resource.js";
import type { Failure } from "../scope/failures.js";
import { knownUrns } from "./dependencies.js";

/** What the engine said about a resource. */
export interface Answer {
  readonly urn: string;
  /** Empty while it is unknown. */
  readonly id: string;
  readonly outputs: PropertyMap;
  /** They stand in for outputs that the provider left out. */
  readonly inputs?: PropertyMap;
  readonly dependencies?: Readonly<Record<string, UrnList>>;
  /** An output that is missing may still come, as in a preview. */
  readonly isPartial: boolean;
}

/** The protocol cannot mark an ID, so a secret one comes as the output `id` too. */
function hasSecretId({ id, outputs }: Answer): boolean {
  return isSecret(outputs.id) && outputs.id.value === id;
}

/** The Outputs of one resource, from its construction until the engine answers. */
export class PendingOutputs {
  private readonly resolvers = new Map<string, (state: OutputState) => void>();

  constructor(private readonly resource: Resource) {}

  add(key: string): void {
    const state = new Promise<OutputState>((resolve) => this.resolvers.set(key, resolve));
    setEntry(this.resource as unknown as Record<string, unknown>, key, makeOutput(state, this.resource));
  }

  resolve(answer: Answer): void {
    knownUrns.set(this.resource, answer.urn);
    const own: Dependencies = new Set([this.resource]);
    const moreMayCome = answer.isPartial && answer.outputs[NO_OTHER_OUTPUTS] !== true;
    const missing = moreMayCome ? settled(unknown, false, false, own) : settled(undefined, true, false, own);
    const stateFor = (key: string): OutputState => {
      if (key === "urn") return settled(answer.urn, true, false, own);
      if (key === "id") {
        return answer.id ? settled(answer.id, true, hasSecretId(answer), own) : settled(unknown, false, false, own);
      }
      let given = getProperty(answer.outputs, key);
      if (given === undefined && !moreMayCome) given = getProperty(answer.inputs ?? {}, key);
      if (given === undefined) return missing;
      const { value, known, secret } = toPlain(given);
      const urns = answer.dependencies && getProperty(answer.dependencies, key)?.urns;
      return settled(value, known, secret, urns ? union(own, dependenciesOn(urns)) : own);
    };
    for (const [key, resolve] of this.resolvers) resolve(stateFor(key));
  }

  fail(failure: Failure): void {
    const state = failedState(failure);
    for (const resolve of this.resolvers.values()) resolve(state);
  }
}
