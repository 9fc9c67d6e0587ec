import { engineAddressIn, listen } from "../listen.js";
import { publishedHandlers } from "./handlers.js";
import type { Provider } from "./provider.js";

/** Serves a provider that is written on the published SDK's interface. `args` are the plugin's own. */
export function main(provider: Provider, args: string[]): Promise<void> {
  return listen(publishedHandlers(provider, engineAddressIn(args)));
}
