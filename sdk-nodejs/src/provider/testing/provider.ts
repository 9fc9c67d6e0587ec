// A provider that runs in the test's own process, with no engine.
import { ResourceProvider } from "@purlin/protocol/messages";
import { localClient } from "@purlin/protocol/rpc";
import { urnName, urnType, type Urn } from "@purlin/protocol/urn";
import type { PropertyMap } from "@purlin/protocol/values";
import { didYouMean, messageOf } from "@purlin/support";
import { memberToken, type ProviderDefinition } from "../definition.js";
import { SINGLE_VALUE } from "../typed/functions.js";
import { providerHandlers, type ProviderHandlers } from "../typed/handlers.js";
import { toPlainObject } from "../typed/plain.js";
import { formerTypesOf, type PackageSchema } from "../typed/schema.js";
import { Driver, fromProgram, type ProviderClient } from "./driver.js";
import { exportState, importState, type Stored } from "./exported-state.js";
import type { TestedResourceOptions, TestProviderOptions, UpgradeOptions, UpgradeStep } from "./types.js";
import { refuseFailures } from "./values.js";

const URN_START = "urn:pulumi:test::project";

export class InProcessProvider {
  readonly logs: string[] = [];
  readonly #definition: ProviderDefinition;
  readonly #schema: PackageSchema;
  readonly #served: ProviderHandlers;
  readonly #client: ProviderClient;
  readonly #drivers = new Map<string, Driver>();
  #settings: PropertyMap = {};

  constructor(definition: ProviderDefinition, schema: PackageSchema, env: TestProviderOptions["env"] = {}) {
    this.#definition = definition;
    this.#schema = schema;
    this.#served = providerHandlers({
      definition,
      schema,
      env,
      engineAddress: undefined,
      onLog: ({ severity, message }) => this.logs.push(`${severity}: ${message}`),
    });
    this.#client = localClient(ResourceProvider, this.#served.handlers);
  }

  get #ownType(): string {
    return `pulumi:providers:${this.#schema.name}`;
  }

  get #ownUrn(): string {
    return `${URN_START}::${this.#ownType}::default`;
  }

  async configure(config: object | undefined): Promise<void> {
    const { inputs = {}, failures } = await this.#client.checkConfig({
      urn: this.#ownUrn,
      news: await fromProgram(config),
    });
    refuseFailures("The provider's settings", failures);
    this.#settings = inputs;
    await this.#client.configure({ args: inputs });
  }

  #driver(type: string, name: string): Driver {
    const urn = `${URN_START}::${type}::${name}`;
    if (!this.#drivers.has(urn)) this.#drivers.set(urn, new Driver(this.#client, urn));
    return this.#drivers.get(urn)!;
  }

  resource(kind: string, name: string = "test", options: TestedResourceOptions = {}): Driver {
    const kinds = Object.keys(this.#definition.resources ?? {});
    if (!kinds.includes(kind)) {
      const fix = didYouMean(kind, kinds) ?? `It has: ${kinds.join(", ")}.`;
      throw new Error(`The provider has no resource ${kind}. ${fix}`);
    }
    const driver = this.#driver(memberToken(this.#schema.name, kind), name);
    driver.timeoutSeconds = options.timeoutSeconds ?? driver.timeoutSeconds;
    return driver;
  }

  async call(name: string, args?: object): Promise<unknown> {
    const answer = await this.#client.invoke({
      tok: memberToken(this.#schema.name, name),
      args: await fromProgram(args),
    });
    refuseFailures(`The arguments of ${name}`, answer.failures);
    const result = toPlainObject(answer.return);
    return Object.hasOwn(result, SINGLE_VALUE) ? result[SINGLE_VALUE] : result;
  }

  exportState(): object {
    const own = { urn: this.#ownUrn, id: "provider", inputs: this.#settings, outputs: this.#settings };
    const stored = [own, ...[...this.#drivers.values()].flatMap((driver) => driver.stored ?? [])];
    return exportState(stored.map((resource) => ({ ...resource, type: urnType(resource.urn as Urn) })));
  }

  /** The type that serves a saved one today. */
  #successorOf(type: string): string {
    const types = Object.keys(this.#definition.resources ?? {}).map((kind) => memberToken(this.#schema.name, kind));
    const renamed = types.find((token) => formerTypesOf(this.#schema.resources![token]!).includes(type));
    if (types.includes(type) || renamed) return types.includes(type) ? type : renamed!;
    throw new Error(`This release has no resource ${type}. If it was renamed, add @renamedFrom.`);
  }

  async #preview(stored: Stored, { inputs = {} }: UpgradeOptions): Promise<UpgradeStep> {
    const [type, name] = [this.#successorOf(urnType(stored.urn as Urn)), urnName(stored.urn as Urn)];
    const driver = this.#driver(type, name);
    driver.stored = { ...stored, urn: driver.urn };
    const isGiven = Object.hasOwn(inputs, name);
    const given = await (isGiven ? fromProgram(inputs[name]) : this.#served.upgradedInputs(driver.urn, stored.inputs));
    const { op, changed, replace, deleteBeforeReplace } = await driver.plan(given);
    return { type, name, op, changed, replace, deleteBeforeReplace };
  }

  /** A provider that refuses its saved settings could not even delete what it made. */
  async #settingsProblems({ urn, inputs }: Stored): Promise<string[]> {
    const { failures } = await this.#client.checkConfig({ urn, news: inputs });
    return failures.map(({ reason }) => `The saved provider "${urnName(urn as Urn)}": ${reason}`);
  }

  async upgradeFrom(state: string | object, options: UpgradeOptions = {}): Promise<UpgradeStep[]> {
    const typeOf = (urn: string): string => urnType(urn as Urn);
    const resources = importState(state, (urn) => typeOf(urn).startsWith(`${this.#schema.name}:`));
    if (resources.length === 0) throw new Error(`The state has no resource of the provider ${this.#schema.name}.`);
    const [steps, problems]: [UpgradeStep[], string[]] = [[], []];
    for (const saved of importState(state, (urn) => typeOf(urn) === this.#ownType)) {
      problems.push(...(await this.#settingsProblems(saved)));
    }
    for (const stored of resources) {
      const label = `${typeOf(stored.urn)} "${urnName(stored.urn as Urn)}"`;
      try {
        const step = await this.#preview(stored, options);
        steps.push(step);
        const isUnexpected = step.op === "replace" && !options.replaces?.includes(step.name);
        if (isUnexpected) problems.push(`${label} would be replaced, because of ${step.replace.join(", ")}.`);
      } catch (error) {
        problems.push(`${label}: ${messageOf(error)}`);
      }
    }
    const names = steps.map(({ name }) => name);
    const strays = [...Object.keys(options.inputs ?? {}), ...(options.replaces ?? [])].filter(
      (name) => !names.includes(name),
    );
    if (problems.length === 0) problems.push(...strays.map((name) => `The state has no resource named "${name}".`));
    if (problems.length > 0) throw new Error(["The upgrade is not safe:", ...problems].join("\n  "));
    return steps;
  }

  close(): void {
    this.#served.close();
  }
}
