import type { ProviderDefinition } from "./definition.js";
import { engineAddressIn, listen } from "./listen.js";
import { providerHandlers } from "./typed/handlers.js";
import type { PackageSchema } from "./typed/schema.js";

export interface ServeOptions {
  /** The package's schema, as in its `schema.json`. */
  readonly schema: object;
  /** The plugin's arguments, which hold the engine's address. Those of the process by default. */
  readonly args?: readonly string[];
}

/** Makes this process the provider's plugin. Only a provider with an executable of its own needs to call it. */
export async function serveProvider(definition: ProviderDefinition<any>, options: ServeOptions): Promise<void> {
  const engineAddress = engineAddressIn(options.args ?? process.argv.slice(2));
  const schema = options.schema as PackageSchema;
  await listen(providerHandlers({ definition, schema, env: process.env, engineAddress }).handlers);
}
