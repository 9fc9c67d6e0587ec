// Between a resource as some release saved it, and as this release's code knows it.
import { RpcCode, RpcError } from "@purlin/protocol/rpc";
import { containsUnknown, getProperty, revealSecrets, valuesEqual, type PropertyMap } from "@purlin/protocol/values";
import { formerNamesOf } from "@purlin/support/kit-options";
import { describeFailure } from "../../failure.js";
import type { StateUpgrade } from "../../resource-definition.js";
import { changedInputs } from "../changes.js";
import { markSchemaSecrets } from "../conform.js";
import { toCurrentNames, withFormerNames } from "../former-names.js";
import { fromPlainObject, toPlainObject, type PlainObject } from "../plain.js";
import { isBookkeeping, pick, READS_FORMER_NAMES, STATE_VERSION, type ResourceShape } from "../resource-state.js";
import { restoreSecrets, secretNames, SecretTexts } from "../secrets.js";

export interface SavedResource {
  readonly inputs: PropertyMap;
  /** The inputs and outputs together. */
  readonly state: PropertyMap;
}

export interface Opened extends SavedResource {
  /** What was saved is not what a program should read now, because of an upgrade. */
  readonly wasUpgraded: boolean;
  /** The same, because of a rename. */
  readonly wasRenamed: boolean;
}

export function withoutMarks(values: PropertyMap): PropertyMap {
  return pick(values, (name) => name !== STATE_VERSION && name !== READS_FORMER_NAMES);
}

async function runUpgrade(
  version: number,
  saved: PropertyMap,
  upgrade: (plain: PlainObject) => object,
): Promise<PropertyMap> {
  const texts = new SecretTexts(saved);
  try {
    const given = pick(saved, (name) => !isBookkeeping(name));
    const result = upgrade(toPlainObject(given));
    // Taken as empty, a forgotten `return` would wipe the state.
    if (typeof result !== "object" || result === null) throw new Error("It must return an object.");
    const values = await fromPlainObject(result);
    // A new property may have been made from a secret that is gone.
    const hasLostSecret = [...secretNames(given)].some((name) => !Object.hasOwn(values, name));
    const names = hasLostSecret ? Object.keys(values).filter((name) => !Object.hasOwn(given, name)) : [];
    return { ...restoreSecrets(values, { like: given, texts, names }), ...pick(saved, isBookkeeping) };
  } catch (error) {
    const problem = `The upgrade of the saved state to version ${version} failed: ${describeFailure(error)}`;
    throw new RpcError(RpcCode.unknown, texts.mask(problem));
  }
}

export class SavedForm {
  readonly #shape: ResourceShape;
  readonly #upgrades: () => readonly StateUpgrade[];

  constructor(shape: ResourceShape, upgrades: () => readonly StateUpgrade[]) {
    this.#shape = shape;
    this.#upgrades = upgrades;
  }

  #versionOf(saved: PropertyMap): number {
    const version = Number(revealSecrets(getProperty(saved, STATE_VERSION) ?? 0));
    const latest = this.#upgrades().length;
    if (version <= latest) return version;
    const { name } = this.#shape.schema;
    const problem = `The saved state has version ${version}, and this release of ${name} knows only up to ${latest}.`;
    throw new RpcError(RpcCode.failedPrecondition, `${problem} Install the newer release again.`);
  }

  async #upgradeInputs(index: number, inputs: PropertyMap): Promise<PropertyMap> {
    const upgrade = this.#upgrades()[index]!;
    if (!upgrade.inputs) return inputs;
    const upgraded = await runUpgrade(index + 1, inputs, (plain) => upgrade.inputs!(plain));
    return markSchemaSecrets(this.#shape.schema, this.#shape.inputType, upgraded);
  }

  async #upgradeState(
    index: number,
    id: string,
    { inputs, state }: SavedResource,
    newInputs: PropertyMap,
  ): Promise<PropertyMap> {
    const upgrade = this.#upgrades()[index]!;
    const { schema, resource } = this.#shape;
    const outputs = upgrade.outputs
      ? await runUpgrade(index + 1, state, (plain) => upgrade.outputs!(plain, id))
      : state;
    const changed = changedInputs(inputs, newInputs);
    const isOnlyOutput = (name: string): boolean => {
      return Object.hasOwn(resource.properties ?? {}, name) && !this.#shape.isInput(name);
    };
    const kept = pick(outputs, (name) => !changed.includes(name) || isOnlyOutput(name));
    const merged = { ...kept, ...pick(newInputs, (name) => changed.includes(name)) };
    return valuesEqual(merged, state) ? state : markSchemaSecrets(schema, resource, merged);
  }

  /** For a check, which gets no outputs. */
  async inputs(saved: PropertyMap): Promise<PropertyMap> {
    let inputs = toCurrentNames(this.#shape.schema, this.#shape.inputType, withoutMarks(saved));
    if (Object.keys(saved).length === 0 || containsUnknown(saved)) return inputs;
    for (let index = this.#versionOf(saved); index < this.#upgrades().length; index++) {
      inputs = await this.#upgradeInputs(index, inputs);
    }
    return inputs;
  }

  /** The inputs can be of a later version than the outputs, since a step that changes nothing saves only them. */
  async open(id: string, savedState: PropertyMap, savedInputs: PropertyMap | undefined): Promise<Opened> {
    const { schema, resource, inputType } = this.#shape;
    const renamed = toCurrentNames(schema, resource, withoutMarks(savedState));
    let state = renamed;
    let inputs = toCurrentNames(schema, inputType, withoutMarks(this.#shape.savedInputs(state, savedInputs)));
    const [stateVersion, inputsVersion] = [this.#versionOf(savedState), this.#versionOf(savedInputs ?? savedState)];
    for (let index = Math.min(stateVersion, inputsVersion); index < this.#upgrades().length; index++) {
      const newInputs = index < inputsVersion ? inputs : await this.#upgradeInputs(index, inputs);
      if (index >= stateVersion) state = await this.#upgradeState(index, id, { inputs, state }, newInputs);
      inputs = newInputs;
    }
    const offered = withFormerNames(schema, resource, renamed);
    const wasRenamed = changedInputs(savedState, offered).some((name) => Object.hasOwn(offered, name));
    return { inputs, state, wasUpgraded: state !== renamed, wasRenamed };
  }

  #mark(): PropertyMap {
    const { length } = this.#upgrades();
    return length > 0 ? { [STATE_VERSION]: length } : {};
  }

  /** Earlier names are saved too, since an engine looks there for what `ignoreChanges` names. */
  inputsToSave(inputs: PropertyMap): PropertyMap {
    return { ...withFormerNames(this.#shape.schema, this.#shape.inputType, inputs), ...this.#mark() };
  }

  /** For an import, whose inputs are printed as code. */
  inputsToPrint(inputs: PropertyMap): PropertyMap {
    return { ...inputs, ...this.#mark() };
  }

  stateToSave(state: PropertyMap): PropertyMap {
    return { ...withFormerNames(this.#shape.schema, this.#shape.resource, state), ...this.#mark() };
  }

  /** Inputs that `check` gave, as they come back. */
  checked(news: PropertyMap): PropertyMap {
    return toCurrentNames(this.#shape.schema, this.#shape.inputType, withoutMarks(news));
  }

  /** An engine ignores a change by copying the saved input, which it cannot do across a rename or an upgrade. */
  withIgnored(news: PropertyMap, ignoreChanges: readonly string[], { state }: SavedResource): PropertyMap {
    const { properties = {} } = this.#shape.inputType;
    const isUpgraded = this.#upgrades().some((upgrade) => "inputs" in upgrade);
    const isAffected = (name: string): boolean => {
      return Object.hasOwn(news, name) ? isUpgraded : formerNamesOf(properties[name] ?? {}).length > 0;
    };
    return { ...news, ...pick(state, (name) => ignoreChanges.includes(name) && isAffected(name)) };
  }
}
