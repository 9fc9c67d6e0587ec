import type { Config, ResourceProvider } from "@purlin/sdk-nodejs/dynamic";
import { messageOf } from "@purlin/support";
import { describeThrown } from "../runner/describe-thrown.js";
import type { CallResult, JsonMap, PartialResource, ProviderCall } from "./site.js";

export function providerConfig(project: string, values: Readonly<Record<string, string>>): Config {
  const fullKey = (key: string): string => (key.includes(":") ? key : `${project}:${key}`);
  return {
    get: (key) => values[fullKey(key)],
    require(key) {
      const value = values[fullKey(key)];
      if (value !== undefined) return value;
      throw new Error(
        `Missing required configuration key: ${fullKey(key)}\nSet it with \`purlin config set ${key} VALUE\`.`,
      );
    },
  };
}

/** The resource exists by now, so what JSON would drop or refuse is converted where it can be. */
function keepData(_key: string, value: unknown): unknown {
  if (typeof value === "bigint") return value.toString();
  if (value instanceof Map) return Object.fromEntries(value as Map<string, unknown>);
  return value instanceof Set ? [...value] : value;
}

function asJson(value: unknown): JsonMap | undefined {
  const text = JSON.stringify(value, keepData) as string | undefined;
  return text === undefined ? undefined : ((JSON.parse(text) as JsonMap | null) ?? undefined);
}

/** As in Pulumi, an error with an `id` says that the resource exists. */
function partialOf(source: unknown): PartialResource | undefined {
  const { id, properties } = Object(source) as { id?: unknown; properties?: unknown };
  if (!id || (typeof id !== "string" && typeof id !== "number")) return undefined;
  try {
    return { id: String(id), properties: asJson(properties) ?? {} };
  } catch {
    return { id: String(id), properties: {} };
  }
}

export async function callProvider(provider: ResourceProvider, { method, args }: ProviderCall): Promise<CallResult> {
  const implementation = provider[method] as ((...args: unknown[]) => unknown) | undefined;
  if (!implementation) return { status: "no-method" };
  let value: unknown;
  try {
    value = await implementation.call(provider, ...args);
  } catch (error) {
    return { status: "failed", message: describeThrown(error), partial: partialOf(error) };
  }
  try {
    return { status: "done", value: method === "delete" ? undefined : asJson(value) };
  } catch (error) {
    const message = `The result of ${method} is not plain data: ${messageOf(error)}`;
    return { status: "failed", message, partial: partialOf(value) };
  }
}
