import type { StackSession, Workspace } from "@purlin/automation";
import { errorCode } from "@purlin/support";
import { printsJson } from "../display/choose-display.js";
import { UserError } from "../error-codes.js";
import type { Context } from "../kit/context.js";
import { workspaceFor } from "../kit/workspace.js";
import type { OperationFlags } from "./flags.js";

const NEW_STACK = "(create a stack)";
const ASK_FOR_STACK = { otherwise: "Pass --stack." };

/** For a person at a terminal with no stack selected. Only a command that runs the program offers a new stack. */
async function pickStack(
  workspace: Workspace,
  flags: OperationFlags,
  context: Context,
  mayCreate: boolean,
): Promise<string | undefined> {
  const stacks = await workspace.stackNames();
  if (stacks.length === 0 && !mayCreate) return undefined;
  const choices = [...stacks, ...(mayCreate ? [NEW_STACK] : [])];
  const choice = stacks.length > 0 ? await context.select("Which stack?", choices, ASK_FOR_STACK) : NEW_STACK;
  if (choice !== NEW_STACK) {
    await workspace.select(await workspace.parseStackName(choice));
    return choice;
  }
  const name = await context.prompt("Name of the new stack", { ...ASK_FOR_STACK, default: "dev" });
  const { initStack } = await import("@purlin/automation");
  await initStack(workspace, name, { secretsProvider: flags.secretsProvider, select: true });
  return name;
}

function splitAssignment(text: string): { key: string; value: string } {
  const split = text.indexOf("=");
  if (split > 0) return { key: text.slice(0, split), value: text.slice(split + 1) };
  const fix = "Write it as --config KEY=VALUE.";
  throw new UserError("A value of --config has no key and =.", { code: "cli/bad-flag-value", fix });
}

export async function saveConfigFlags(
  session: StackSession,
  { config = [], configPath }: OperationFlags,
): Promise<void> {
  if (config.length === 0) return;
  const entries = config.map((text) => ({ ...splitAssignment(text), path: configPath }));
  const { setConfig } = await import("@purlin/automation");
  await setConfig(session, entries);
}

/** The stack of an operation, with the values of `--config` saved. */
export async function openStack(flags: OperationFlags, context: Context): Promise<StackSession> {
  const workspace = workspaceFor(context);
  const open = (name: string | undefined): Promise<StackSession> => {
    return workspace.openStack(name, { configFile: flags.configFile });
  };
  const session = await open(flags.stack).catch(async (error: unknown) => {
    const mayAsk = errorCode(error) === "stack/not-selected" && context.interactive && !printsJson(flags);
    const name = mayAsk ? await pickStack(workspace, flags, context, "secretsProvider" in flags) : undefined;
    if (name === undefined) throw error;
    return open(name);
  });
  await saveConfigFlags(session, flags);
  return session;
}
