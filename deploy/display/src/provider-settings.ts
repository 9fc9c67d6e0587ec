// A default provider's steps are the engine's own, and are neither shown nor counted. A change of its settings is news.
import { isProviderType } from "@purlin/protocol/urn";
import { getProperty, revealSecrets, valuesEqual, type PropertyMap } from "@purlin/protocol/values";
import type { StepInfo } from "./model.js";

function settingOf(inputs: PropertyMap, key: string): ReturnType<typeof revealSecrets> {
  return revealSecrets(getProperty(inputs, key) ?? null);
}

/** Whether a provider's step changes more than its version and where its plugin comes from. */
export function changesSettings({ op, type, old, new: next }: StepInfo): boolean {
  if (!isProviderType(type) || !old || !next || op === "same" || op === "refresh") return false;
  const keys = Object.keys({ ...old.inputs, ...next.inputs }).filter(
    (key) => key !== "version" && key !== "__internal",
  );
  return keys.some((key) => !valuesEqual(settingOf(old.inputs, key), settingOf(next.inputs, key)));
}

/** A default provider has its version in its name, so an upgrade creates one and deletes another. */
export class ProviderUpgrades {
  readonly #created = new Map<string, StepInfo>();

  /** Gives the delete of an upgraded provider as an update, if the settings have changed too. */
  fold(step: StepInfo): StepInfo {
    if (!step.internal || !isProviderType(step.type)) return step;
    if (step.op === "create") this.#created.set(step.type, step);
    const successor = step.op === "delete" && this.#created.get(step.type);
    if (!successor) return step;
    const update: StepInfo = { ...step, op: "update", new: { ...successor.new!, urn: step.urn } };
    return changesSettings(update) ? update : step;
  }
}
