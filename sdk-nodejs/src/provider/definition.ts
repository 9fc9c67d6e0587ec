import type { ComponentResource, ComponentResourceOptions } from "../resource/index.js";
import type { Awaitable, Context, ResourceDefinition } from "./resource-definition.js";

/** A subclass of `ComponentResource`. Its public Output fields are outputs, and its public methods can be called. */
export type ComponentClass = new (name: string, args: any, options?: ComponentResourceOptions) => ComponentResource;

/** Members are listed by name, such as `Note`, or by module and name, such as `"dns/Zone"`. */
export interface ProviderDefinition<Client = unknown> {
  /** Makes the `client` that resources and functions get. The type of `config` is the provider's settings. */
  configure?(config: any, context: Omit<Context, "client">): Awaitable<Client>;
  /** Objects, or classes that are made once for each client. */
  readonly resources?: Readonly<
    Record<
      string,
      ResourceDefinition<any, any, Client> | (new (client: Client) => ResourceDefinition<any, any, Client>)
    >
  >;
  readonly functions?: Readonly<Record<string, (args: any, context: Context<Client>) => unknown>>;
  readonly components?: Readonly<Record<string, ComponentClass>>;
  /** How many calls of resources and functions may run at once. The others wait their turn. */
  readonly concurrency?: number;
}

const DEFINITION = Symbol.for("purlin.provider.definition");

/** Make the result the default export of the provider's entry file. */
export function defineProvider<Definition extends object, Client = unknown>(
  definition: Definition & ProviderDefinition<Client>,
): Definition {
  return Object.defineProperty(definition, DEFINITION, { value: true });
}

/** @internal */
export function isProviderDefinition(value: unknown): value is ProviderDefinition {
  return typeof value === "object" && value !== null && DEFINITION in value;
}

/** @internal */
export function memberToken(packageName: string, key: string): string {
  const split = key.lastIndexOf("/");
  return `${packageName}:${split < 0 ? "index" : key.slice(0, split)}:${key.slice(split + 1)}`;
}
