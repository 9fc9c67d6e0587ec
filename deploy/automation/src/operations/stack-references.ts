import { containsSecret, isMap, rewriteMap, unreadableSecret, type PropertyMap } from "@purlin/protocol/values";
import type { StackState } from "@purlin/state";
import { errorCode, isUserError, reword } from "@purlin/support";
import { UserError } from "../error-codes.js";
import type { Workspace } from "../workspace/index.js";
import type { OperationOptions } from "./options.js";

interface Reading extends Pick<OperationOptions, "awaitStack"> {
  readonly knowsStandIns: boolean;
}

const PASSPHRASE_CODES = ["secrets/no-passphrase", "secrets/wrong-passphrase"];

async function readReferenced(workspace: Workspace, name: string): Promise<StackState> {
  const ref = await workspace.parseStackName(name);
  try {
    return await (await workspace.session(ref)).read();
  } catch (cause) {
    if (!isUserError(cause) || cause.code !== "stack/not-found") throw cause;
    throw reword(cause, `A StackReference names the stack "${ref.fullName}". ${cause.problem}`, {
      fix: "Correct the name in the reference, or deploy that stack first. `purlin stack ls --all` lists the stacks.",
    });
  }
}

/** The usual advice would replace the passphrase of the stack that is being deployed. */
function whyUnreadable(cause: UserError): string {
  if (!PASSPHRASE_CODES.includes(errorCode(cause) ?? "")) return cause.message;
  return "No passphrase that is set opens its key. Add its passphrase to PURLIN_OTHER_PASSPHRASES, one on each line.";
}

/**
 * Another stack's outputs. When its key is not at hand, each secret one is a stand-in that fails the run if it is
 * used. That takes an SDK which knows the stand-in. For any other, the read itself fails.
 */
export async function referencedOutputs(
  workspace: Workspace,
  name: string,
  { knowsStandIns, awaitStack }: Reading,
): Promise<PropertyMap> {
  const planned = await awaitStack?.((await workspace.parseStackName(name)).fullName);
  if (planned) return planned;
  const state = await readReferenced(workspace, name);
  try {
    return await state.outputs(workspace.keyring);
  } catch (cause) {
    if (!isUserError(cause)) throw cause;
    const explain = (what: string): string =>
      `${what} of the stack "${name}" cannot be decrypted. ${whyUnreadable(cause)}`;
    if (!knowsStandIns)
      throw new UserError(explain("The secret outputs"), { code: "secrets/unreadable-output", cause });
    const outputs = Object.entries(await state.outputs()).map(([key, value]) => {
      return [key, containsSecret(value) ? unreadableSecret(explain(`The secret output "${key}"`)) : value] as const;
    });
    return Object.fromEntries(outputs);
  }
}

/** A preview's outputs as an update would save them. The SDKs add a key to each exported resource in a preview alone. */
export function plannedOutputs(outputs: PropertyMap): PropertyMap {
  return rewriteMap(outputs, (value) => {
    return isMap(value)
      ? Object.fromEntries(Object.entries(value).filter(([key]) => key !== "@isPulumiResource"))
      : value;
  });
}
