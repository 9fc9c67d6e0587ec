import { once } from "node:events";
import type { PackageSpec } from "@purlin/schema";
import {
  getPulumiComponents,
  isListening,
  isProviderDefinition,
  memberToken,
  serveProvider,
} from "@purlin/sdk-nodejs/provider/hosting";
import type { ProviderDefinition } from "@purlin/sdk-nodejs/provider/hosting";
import { listedComponents } from "./plugin.js";

function componentsDefinition(exported: unknown, schema: PackageSpec): ProviderDefinition {
  const listed = listedComponents(getPulumiComponents(exported), schema);
  return { components: Object.fromEntries(listed.map((component) => [component.name, component])) };
}

function exportedDefinition(exported: unknown): ProviderDefinition | undefined {
  return [(exported as { default?: unknown } | undefined)?.default, exported].find(isProviderDefinition);
}

/** The tokens of the resources, components and functions that an entry exports. */
export function exportedTokens(exported: unknown, schema: PackageSpec): string[] {
  const { resources, components, functions } = exportedDefinition(exported) ?? componentsDefinition(exported, schema);
  return Object.keys({ ...resources, ...components, ...functions }).map((key) => memberToken(schema.name, key));
}

/** Serves what a provider's entry exports, unless the entry serves itself. False when there is nothing to serve. */
export async function serveExports(
  exported: unknown,
  findSchema: () => Promise<PackageSpec | undefined>,
  args: readonly string[],
): Promise<boolean> {
  if (isListening()) return true;
  const definition = exportedDefinition(exported);
  if (!definition && getPulumiComponents(exported).length === 0) {
    if (typeof exported === "function") await exported();
    // The entry may yet start a server of its own.
    await once(process, "beforeExit");
    return false;
  }
  const schema = await findSchema();
  if (schema) await serveProvider(definition ?? componentsDefinition(exported, schema), { schema, args });
  return schema !== undefined;
}
