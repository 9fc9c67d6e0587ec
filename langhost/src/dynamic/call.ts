import type { Config, ReadResult, ResourceProvider } from "@purlin/sdk-nodejs/dynamic";
import { idAfterRead, usableId } from "@purlin/sdk-nodejs/provider/hosting";
import { messageOf } from "@purlin/support";
import { describeThrown } from "../runner/describe-thrown.js";
import type { CallResult, JsonMap, PartialResource, ProviderCall } from "./site.js";

export function providerConfig(project: string, { values, today }: NonNullable<ProviderCall["config"]>): Config {
  const fullKey = (key: string): string => (key.includes(":") ? key : `${project}:${key}`);
  return {
    get: (key) => values[fullKey(key)],
    require(key) {
      const value = values[fullKey(key)] ?? today[fullKey(key)];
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

function plainMembers(source: unknown): JsonMap {
  const entries = Object.keys(Object(source) as object).flatMap((key) => {
    try {
      return Object.entries(asJson({ [key]: (source as JsonMap)[key] })!);
    } catch {
      // The others may be what `delete` needs.
      return [];
    }
  });
  return Object.fromEntries(entries);
}

/** As in Pulumi, an error with an `id` says that the resource exists. */
function partialOf(source: unknown, outputsKey: "properties" | "outs"): PartialResource | undefined {
  const members = Object(source) as Record<string, unknown>;
  const id = usableId(members["id"]);
  return id === undefined ? undefined : { id, properties: plainMembers(members[outputsKey]) };
}

/** Done before the result becomes JSON, in which an `id` that is undefined looks like one that was left out. */
function withIdSettled(result: unknown, askedId: string): object {
  const id = idAfterRead(result, askedId);
  if (id === undefined) return {};
  const { props, inputs } = result as ReadResult<unknown>;
  return { id, props, inputs };
}

export async function callProvider(provider: ResourceProvider, { method, args }: ProviderCall): Promise<CallResult> {
  const implementation = provider[method] as ((...args: unknown[]) => unknown) | undefined;
  if (!implementation) return { status: "no-method" };
  let value: unknown;
  try {
    value = await implementation.call(provider, ...args);
  } catch (error) {
    return { status: "failed", message: describeThrown(error), partial: partialOf(error, "properties") };
  }
  try {
    if (method === "read") value = withIdSettled(value, args[0] as string);
  } catch (error) {
    return { status: "failed", message: messageOf(error) };
  }
  try {
    return { status: "done", value: method === "delete" ? undefined : asJson(value) };
  } catch (error) {
    const message = `The result of ${method} is not plain data: ${messageOf(error)}`;
    const partial = partialOf(value, "outs");
    return partial || method !== "create" ? { status: "failed", message, partial } : { status: "unreadable", message };
  }
}
