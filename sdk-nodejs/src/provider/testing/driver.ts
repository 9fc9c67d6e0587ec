// Takes one resource through a provider's calls, in the order that an engine makes them.
import { ErrorResourceInitFailed, type CheckResponse, type ResourceProvider } from "@purlin/protocol/messages";
import { isRpcError, type Client } from "@purlin/protocol/rpc";
import { urnName, type Urn } from "@purlin/protocol/urn";
import { ONLY_SAVED_FORM_CHANGES, type PropertyMap } from "@purlin/protocol/values";
import { serializeValue } from "../../host/index.js";
import { secretNames } from "../typed/secrets.js";
import type { Stored } from "./exported-state.js";
import type { ResourceDriver, TestedCheck, TestedDiff, TestedResource } from "./types.js";
import { refuseFailures, shown } from "./values.js";

export type ProviderClient = Client<typeof ResourceProvider>;

interface Plan extends TestedDiff {
  readonly news: PropertyMap;
  /** Also for an update that only rewrites the saved state, which users do not see as one. */
  readonly callsUpdate: boolean;
}

/** As a program's values are sent, so that `pulumi.secret` and assets work. */
export async function fromProgram(values: object = {}): Promise<PropertyMap> {
  return (await serializeValue(values, { label: "The inputs" })) as PropertyMap;
}

export class Driver implements ResourceDriver {
  stored: Stored | undefined;
  timeoutSeconds: number | undefined;
  readonly #client: ProviderClient;
  readonly #label: string;

  constructor(
    client: ProviderClient,
    readonly urn: string,
  ) {
    this.#client = client;
    this.#label = `"${urnName(urn as Urn)}"`;
  }

  get saved(): TestedResource | undefined {
    if (!this.stored) return undefined;
    const { id, inputs, outputs } = this.stored;
    return { id, inputs: shown(inputs), outputs: shown(outputs), secretOutputs: [...secretNames(outputs)] };
  }

  get #existing(): Stored {
    if (this.stored) return this.stored;
    throw new Error(`The resource ${this.#label} does not exist. Create or import it first.`);
  }

  #refuseExisting(): void {
    if (this.stored) throw new Error(`The resource ${this.#label} exists already. Delete it, or use another name.`);
  }

  #check(news: PropertyMap): Promise<CheckResponse> {
    return this.#client.check({ urn: this.urn, news, olds: this.stored?.inputs });
  }

  async #checked(given: PropertyMap): Promise<PropertyMap> {
    const { inputs = {}, failures } = await this.#check(given);
    refuseFailures(`The inputs of ${this.#label}`, failures);
    return inputs;
  }

  async #save(inputs: PropertyMap, change: Promise<{ id?: string; properties: PropertyMap }>): Promise<TestedResource> {
    try {
      const { id = this.#existing.id, properties } = await change;
      this.stored = { urn: this.urn, id, inputs, outputs: properties };
      return this.saved!;
    } catch (error) {
      const partial = isRpcError(error) ? error.detail(ErrorResourceInitFailed) : undefined;
      if (partial) this.stored = { urn: this.urn, id: partial.id, inputs, outputs: partial.properties };
      throw error;
    }
  }

  async plan(given: PropertyMap): Promise<Plan> {
    const { id, inputs: oldInputs, outputs: olds } = this.#existing;
    const news = await this.#checked(given);
    const answer = await this.#client.diff({ urn: this.urn, id, olds, oldInputs, news });
    const { diffs: changed, replaces: replace, deleteBeforeReplace } = answer;
    const callsUpdate = answer.changes === "some";
    const isUpdate = callsUpdate && !answer.stables.includes(ONLY_SAVED_FORM_CHANGES);
    const inPlace = isUpdate ? "update" : "same";
    const op = replace.length > 0 ? "replace" : inPlace;
    return { op, changed, replace, deleteBeforeReplace, news, callsUpdate };
  }

  async check(given: object): Promise<TestedCheck<unknown>> {
    const { inputs = {}, failures } = await this.#check(await fromProgram(given));
    return { inputs: shown(inputs), failures: failures.map(({ property, reason }) => ({ property, reason })) };
  }

  async create(given: object): Promise<TestedResource> {
    this.#refuseExisting();
    const inputs = await this.#checked(await fromProgram(given));
    return this.#save(inputs, this.#client.create({ urn: this.urn, properties: inputs, timeout: this.timeoutSeconds }));
  }

  async diff(given: object): Promise<TestedDiff> {
    const { op, changed, replace, deleteBeforeReplace } = await this.plan(await fromProgram(given));
    return { op, changed, replace, deleteBeforeReplace };
  }

  async update(given: object): Promise<TestedResource> {
    const { id, inputs: oldInputs, outputs: olds } = this.#existing;
    const { op, replace, news, callsUpdate } = await this.plan(await fromProgram(given));
    if (op === "replace")
      throw new Error(`A change of ${replace.join(", ")} replaces ${this.#label}, and is no update.`);
    if (!callsUpdate) return this.#save(news, Promise.resolve({ properties: olds }));
    return this.#save(
      news,
      this.#client.update({ urn: this.urn, id, olds, oldInputs, news, timeout: this.timeoutSeconds }),
    );
  }

  async #read({ id, inputs, outputs }: Pick<Stored, "id"> & Partial<Stored>): Promise<TestedResource | undefined> {
    const found = await this.#client.read({ urn: this.urn, id, inputs, properties: outputs });
    const stored = { urn: this.urn, id: found.id, inputs: found.inputs ?? {}, outputs: found.properties };
    this.stored = found.id ? stored : undefined;
    return this.saved;
  }

  async read(): Promise<TestedResource | undefined> {
    return this.#read(this.#existing);
  }

  async import(id: string): Promise<TestedResource> {
    this.#refuseExisting();
    const found = await this.#read({ id });
    if (!found) throw new Error(`There is no object with the ID ${JSON.stringify(id)}.`);
    try {
      const { op, replace } = await this.plan(this.#existing.inputs);
      if (op === "replace")
        throw new Error(`As it was read, ${this.#label} would be replaced for ${replace.join(", ")}.`);
      return found;
    } catch (error) {
      this.stored = undefined;
      throw error;
    }
  }

  async delete(): Promise<void> {
    const { id, inputs, outputs } = this.#existing;
    await this.#client.delete({
      urn: this.urn,
      id,
      properties: outputs,
      oldInputs: inputs,
      timeout: this.timeoutSeconds,
    });
    this.stored = undefined;
  }
}
