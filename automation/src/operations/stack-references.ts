import { containsSecret, type PropertyMap } from "@purlin/protocol/values";
import { isUserError } from "@purlin/support";
import type { Workspace } from "../workspace/index.js";

/** Another stack's outputs. As in Pulumi, those without secrets can be read even when its key is not at hand. */
export async function referencedOutputs(
  workspace: Workspace,
  name: string,
  warn: (message: string) => void,
): Promise<PropertyMap> {
  const state = await (await workspace.openStack(name)).read();
  try {
    return await state.outputs(workspace.keyring);
  } catch (error) {
    if (!isUserError(error)) throw error;
    const outputs = Object.entries(await state.outputs());
    const names = outputs.filter(([, value]) => containsSecret(value)).map(([key]) => key);
    warn(`These secret outputs of the stack "${name}" are left out: ${names.join(", ")}. ${error.message}`);
    return Object.fromEntries(outputs.filter(([key]) => !names.includes(key)));
  }
}
