import type { Config, ReadResult, ResourceProvider } from "@purlin/sdk-nodejs/dynamic";
import { idAfterRead, settleResult, usableId } from "@purlin/sdk-nodejs/provider/hosting";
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
async function partialOf(source: unknown, outputsKey: "properties" | "outs"): Promise<PartialResource | undefined> {
  const given = Object(source) as Record<string, unknown>;
  const wanted = { id: given["id"], [outputsKey]: given[outputsKey] };
  const members = (await settleResult(wanted).catch(() => wanted)) as Record<string, unknown>;
  const id = usableId(members["id"]);
  return id === undefined ? undefined : { id, properties: plainMembers(members[outputsKey]) };
}

async function readResult(returned: unknown, askedId: string): Promise<CallResult> {
  try {
    const result = await settleResult(returned);
    // Asked before the result becomes JSON, in which an `id` that is undefined looks like one that was left out.
    const id = idAfterRead(result, askedId);
    if (id === undefined) return { status: "done", value: {} };
    const { props, inputs } = result as ReadResult<unknown>;
    return { status: "done", value: asJson({ id, props, inputs }) };
  } catch (error) {
    return { status: "failed", message: messageOf(error) };
  }
}

export async function callProvider(provider: ResourceProvider, { method, args }: ProviderCall): Promise<CallResult> {
  const implementation = provider[method] as ((...args: unknown[]) => unknown) | undefined;
  if (!implementation) return { status: "no-method" };
  let value: unknown;
  try {
    value = await implementation.call(provider, ...args);
  } catch (error) {
    return { status: "failed", message: describeThrown(error), partial: await partialOf(error, "properties") };
  }
  if (method === "delete") return { status: "done" };
  if (method === "read") return readResult(value, args[0] as string);
  try {
    return { status: "done", value: asJson(await settleResult(value)) };
  } catch (error) {
    const message = `The result of ${method} is not plain data: ${messageOf(error)}`;
    const partial = await partialOf(value, "outs");
    return partial || method !== "create" ? { status: "failed", message, partial } : { status: "unreadable", message };
  }
}
