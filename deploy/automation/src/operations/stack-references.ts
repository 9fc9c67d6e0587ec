import { containsSecret, unreadableSecret, type PropertyMap } from "@purlin/protocol/values";
import { isUserError } from "@purlin/support";
import { UserError } from "../error-codes.js";
import type { Workspace } from "../workspace/index.js";

/**
 * Another stack's outputs. When its key is not at hand, each secret one is a stand-in that fails the run if it is
 * used. That takes an SDK which knows the stand-in. For any other, the read itself fails.
 */
export async function referencedOutputs(
  workspace: Workspace,
  name: string,
  { knowsStandIns }: { readonly knowsStandIns: boolean },
): Promise<PropertyMap> {
  const state = await (await workspace.openStack(name)).read();
  try {
    return await state.outputs(workspace.keyring);
  } catch (cause) {
    if (!isUserError(cause)) throw cause;
    const explain = (what: string): string => `${what} of the stack "${name}" cannot be decrypted. ${cause.message}`;
    if (!knowsStandIns)
      throw new UserError(explain("The secret outputs"), { code: "secrets/unreadable-output", cause });
    const outputs = Object.entries(await state.outputs()).map(([key, value]) => {
      return [key, containsSecret(value) ? unreadableSecret(explain(`The secret output "${key}"`)) : value] as const;
    });
    return Object.fromEntries(outputs);
  }
}
