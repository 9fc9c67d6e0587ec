// Passes a request of the published SDK to our client, and dresses the answer as a generated message.
import * as messages from "@purlin/protocol/messages";
import type { PropertyMap } from "@purlin/protocol/values";
import { decode, type Field, type MessageType, type Service } from "@purlin/protocol/wire";
import { toWireJson } from "../runtime/rpc.js";
import { requireStateMigrations } from "../scope/engine-features.js";
import type { Scope } from "../scope/scope.js";

const SERVICES: Record<"ResourceMonitor" | "Engine", Service> = {
  ResourceMonitor: messages.ResourceMonitor,
  Engine: messages.Engine,
};

type AnyClient = Record<string, (request: unknown) => Promise<unknown>>;

/** Not google-protobuf's `Struct`: loading our version of it replaces a global that the published SDK's relies on. */
function dressJson(json: any): object {
  return {
    toJavaScript: () => json,
    getStructValue: () => dressJson(json),
    getFieldsMap: () => new Map(Object.entries(json).map(([key, member]) => [key, dressJson(member)])),
  };
}

function dressValue(kind: Field[2], value: unknown): unknown {
  if (value === undefined) return undefined;
  if (kind === "struct") return dressJson(toWireJson(value as PropertyMap));
  if (typeof kind === "function") return dress(kind(), value);
  return typeof kind === "string" ? value : kind.indexOf(value as string);
}

function dressField([, , kind, shape]: Field, value: unknown): unknown {
  if (shape === "list") return (value as unknown[]).map((item) => dressValue(kind, item));
  if (shape !== "map") return dressValue(kind, value);
  return new Map(Object.entries(value as object).map(([key, member]) => [key, dressValue(kind, member)]));
}

/** Generated getters have one capital, and say whether they give a list or a map: `getPropertydependenciesMap`. */
function getterName([, name, , shape]: Field): string {
  const suffix = { list: "List", map: "Map", optional: "" }[shape ?? "optional"];
  return `get${name[0]!.toUpperCase()}${name.slice(1).toLowerCase()}${suffix}`;
}

function dress(type: MessageType, message: unknown): object {
  const fields = message as Record<string, unknown>;
  return Object.fromEntries(type.fields.map((field) => [getterName(field), () => dressField(field, fields[field[1]])]));
}

export async function forward(
  scope: Scope,
  service: "ResourceMonitor" | "Engine",
  name: string,
  bytes: Uint8Array,
): Promise<object> {
  const method = SERVICES[service][name];
  if (!method) throw new Error(`${service} has no method "${name}".`);
  const request = decode(method.request, bytes) as Partial<messages.RegisterResourceRequest>;
  const call = (client: unknown): Promise<unknown> => (client as AnyClient)[name]!(request);
  try {
    // The published SDK was told that the engine has them, before anyone could ask.
    if (request.stateMigrations?.length) await requireStateMigrations(scope);
    await scope.stackTransformsAdded;
    const response = await (service === "Engine" ? call(await scope.engine()) : scope.callMonitor(call));
    return dress(method.response, response);
  } catch (error) {
    // It reads an error's text from `details`, as gRPC sets it.
    const { message, code } = error as Error & { code?: number };
    throw Object.assign(new Error(message, { cause: error }), { code, details: message });
  }
}
