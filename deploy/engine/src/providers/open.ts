import { Provider } from "./provider.js";
import { sourceOf } from "./settings.js";
import { SYSTEM_PACKAGE, SystemProvider } from "./system.js";
import { isTerraformProvider, TerraformProvider } from "./terraform/provider.js";

/** The kind of `Provider` that suits the plugin of a provider resource. */
export function openProvider(...given: ConstructorParameters<typeof Provider>): Provider {
  const [, state] = given;
  if (isTerraformProvider(state)) return new TerraformProvider(...given);
  return sourceOf(state).name === SYSTEM_PACKAGE ? new SystemProvider(...given) : new Provider(...given);
}
