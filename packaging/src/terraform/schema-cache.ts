// A provider's schema is converted once for each build of the provider.
import { readNote, writeNote, type Context, type Installed } from "@purlin/plugins/terraform";
import { parseSchema, readPluginSchema, serializeSchema, STORED_SCHEMA_VERSION } from "@purlin/providers/terraform";
import type { ProviderSchema, TerraformPlugin } from "@purlin/providers/terraform";

const keyOf = ({ hash }: Installed): string => `${hash} ${STORED_SCHEMA_VERSION}`;

export async function cachedSchema(context: Context, installed: Installed): Promise<ProviderSchema | undefined> {
  const bytes = await readNote(context, "schemas", keyOf(installed));
  return bytes && parseSchema(bytes);
}

export async function fetchSchema(
  context: Context,
  installed: Installed,
  plugin: TerraformPlugin,
): Promise<ProviderSchema> {
  const bytes = serializeSchema(await readPluginSchema(plugin));
  writeNote(context, "schemas", keyOf(installed), bytes);
  return parseSchema(bytes)!;
}
