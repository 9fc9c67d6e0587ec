// Plays every provider for `simulate`, and keeps a record of what the program asked for.
import { ROOT_STACK_TYPE } from "@purlin/protocol/urn";
import * as wire from "@purlin/protocol/values";
import type { PropertyMap, PropertyValue } from "@purlin/protocol/values";
import { didYouMean } from "@purlin/support";
import { toPlain } from "../marshal/deserialize.js";
import { serializeProperties } from "../marshal/serialize.js";
import type { PretendedResource, Pretender, ResourceRequest } from "../mocks/pretend-engine.js";
import type { Resource } from "../resource/resource.js";
import { currentStore } from "../scope/store.js";
import { Task } from "../scope/work.js";
import { Placeholders } from "./placeholders.js";
import type { SimulatedCall, SimulationOptions } from "./types.js";

export interface CloudRecord {
  readonly request: ResourceRequest;
  readonly id: string;
  outputs: PropertyMap;
}

function simplify(value: PropertyValue): PropertyValue {
  if (wire.isResourceReference(value)) return value.id ?? value.urn;
  if (!wire.isAsset(value) && !wire.isArchive(value)) return value;
  const fields = Object.entries(value).filter(([, field]) => field !== undefined);
  return wire.rewriteMap(Object.fromEntries(fields), simplify);
}

/** Plain data that an assertion can compare. */
export function forTest(properties: PropertyMap): Record<string, any> {
  return toPlain(wire.rewriteMap(properties, simplify)).value as Record<string, any>;
}

export function secretNames(properties: PropertyMap): string[] {
  return Object.keys(properties).filter((key) => wire.containsSecret(properties[key]!));
}

/** Every resource object below `root`, whichever copy of the SDK made it. */
export function descendants(root: Resource | undefined): Resource[] {
  const found = new Set(root?.__childResources);
  for (const resource of found) resource.__childResources?.forEach((child) => found.add(child));
  return [...found];
}

async function fromTest(label: string, values: object): Promise<PropertyMap> {
  return (await serializeProperties(values, new Task(label))).properties;
}

export class SimulatedCloud implements Pretender {
  readonly records = new Map<string, CloudRecord>();
  readonly calls: SimulatedCall[] = [];
  private readonly claimed = new Set<string>();
  private readonly classes = new Map<string, object>();
  private readonly placeholders: Placeholders;

  constructor(private readonly options: SimulationOptions) {
    this.placeholders = new Placeholders(options.schemas ?? []);
  }

  private classOf(type: string): object | undefined {
    if (!this.classes.has(type)) {
      for (const resource of descendants(currentStore().stackResource)) {
        this.classes.set(resource.__pulumiType, resource.constructor);
      }
    }
    return this.classes.get(type);
  }

  private async stackOutputs(name: string): Promise<PropertyMap> {
    const stacks = this.options.stacks ?? {};
    const given = wire.getProperty(stacks, name);
    if (!given) {
      const fix = didYouMean(name, Object.keys(stacks)) ?? "Give its outputs in the option `stacks`.";
      throw new Error(`The program refers to the stack "${name}". ${fix}`);
    }
    const outputs = await fromTest(`the stack "${name}"`, given);
    return { name, outputs, secretOutputNames: secretNames(outputs) };
  }

  private async answer({ type, name, custom, inputs, options, readId }: ResourceRequest): Promise<PretendedResource> {
    if (type === ROOT_STACK_TYPE) return { id: "", outputs: {} };
    if (type === "pulumi:pulumi:StackReference") return { id: readId!, outputs: await this.stackOutputs(readId!) };
    const exists = !this.options.preview || readId !== undefined;
    const { id, ...overrides } = (await this.options.outputs?.({ type, name, inputs: forTest(inputs) })) ?? {};
    const filled = exists ? this.placeholders.resourceOutputs(type, name, inputs, () => this.classOf(type)) : inputs;
    const outputs = { ...filled, ...(await fromTest(`the outputs given for "${name}"`, overrides)) };
    for (const key of [...options.additionalSecretOutputs, ...secretNames(filled)]) {
      if (outputs[key] !== undefined) outputs[key] = wire.makeSecret(outputs[key]);
    }
    const usualId = custom && exists ? readId || options.import || `${name}-id` : "";
    return { id: (id as string | undefined) ?? usualId, outputs };
  }

  async resource(request: ResourceRequest): Promise<PretendedResource> {
    if (this.claimed.has(request.urn))
      throw new Error(`Two resources have the URN ${request.urn}. Rename one of them.`);
    this.claimed.add(request.urn);
    const answer = await this.answer(request);
    this.records.set(request.urn, { request, ...answer });
    return answer;
  }

  async call(token: string, args: PropertyMap): Promise<PropertyMap> {
    const plainArgs = forTest(args);
    this.calls.push({ token, args: plainArgs });
    const given = wire.getProperty(this.options.functions ?? {}, token);
    if (given) return fromTest(`the result of ${token}`, typeof given === "function" ? await given(plainArgs) : given);
    const result = this.placeholders.functionResult(token, args);
    if (!result) throw new Error(`The program calls ${token}. Give its result in the option \`functions\`.`);
    return result;
  }

  setOutputs(urn: string, outputs: PropertyMap): void {
    const record = this.records.get(urn);
    if (record) record.outputs = outputs;
  }

  find(urn: string): PretendedResource | undefined {
    return this.records.get(urn);
  }
}
