import { Workspace, type StackSession } from "@purlin/automation";
import type { Context } from "./context.js";

const PASSPHRASE_FIX = "Set PULUMI_CONFIG_PASSPHRASE or PULUMI_CONFIG_PASSPHRASE_FILE.";

export function workspaceFor(context: Context): Workspace {
  const promptSecret = (question: string): Promise<string> =>
    context.promptSecret(question, { otherwise: PASSPHRASE_FIX });
  return new Workspace({
    env: context.env,
    cwd: context.cwd,
    notice: (message) => context.notice(message),
    promptSecret: context.interactive ? promptSecret : undefined,
  });
}

/** The stack that `--stack` names, or else the selected one. */
export function stackFor(
  context: Context,
  flags: { readonly stack?: string; readonly configFile?: string },
): Promise<StackSession> {
  return workspaceFor(context).openStack(flags.stack, { configFile: flags.configFile });
}
