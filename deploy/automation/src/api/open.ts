// Turns a public workspace into an internal one for the length of a call.
import type { Keyring } from "@purlin/state";
import { Workspace as OpenWorkspace, type StackSession } from "../workspace/index.js";
import { checkStackName } from "./checks.js";
import { toApiError } from "./errors.js";
import type { Workspace } from "./workspace.js";

interface Memory {
  /** The environment that the keyring was made for. */
  readonly fingerprint: string;
  readonly keyring: Keyring;
}

export type WorkspacePlace = Pick<Workspace, "workDir" | "envVars" | "pulumiHome">;

const keyrings = new WeakMap<WorkspacePlace, Memory>();
const notices = new WeakMap<WorkspacePlace, Set<string>>();

/** Nothing may be printed, so remarks wait for the `stderr` of the workspace's next operation. */
export function takeNotices(workspace: WorkspacePlace): string[] {
  const waiting = [...(notices.get(workspace) ?? [])];
  notices.delete(workspace);
  return waiting;
}

function open(workspace: WorkspacePlace): OpenWorkspace {
  const home = workspace.pulumiHome ? { PULUMI_HOME: workspace.pulumiHome } : {};
  const context = {
    env: { ...process.env, ...home, ...workspace.envVars },
    cwd: workspace.workDir,
    notice: (message: string): void =>
      void notices.set(workspace, (notices.get(workspace) ?? new Set<string>()).add(message)),
  };
  // Asking a key service is slow, so keys are kept for as long as the environment stays the same.
  const fingerprint = JSON.stringify(context.env);
  let memory = keyrings.get(workspace);
  if (memory?.fingerprint !== fingerprint) {
    memory = { fingerprint, keyring: new OpenWorkspace(context).keyring };
    keyrings.set(workspace, memory);
  }
  return new OpenWorkspace(context, memory.keyring);
}

export async function withWorkspace<Result>(
  workspace: WorkspacePlace,
  work: (opened: OpenWorkspace) => Promise<Result>,
): Promise<Result> {
  const opened = open(workspace);
  try {
    return await work(opened);
  } catch (error) {
    throw toApiError(error);
  } finally {
    await opened.close();
  }
}

export async function withStack<Result>(
  workspace: Workspace,
  stackName: string,
  work: (session: StackSession) => Promise<Result>,
  configFile?: string,
): Promise<Result> {
  checkStackName(stackName);
  return withWorkspace(workspace, async (opened) => work(await opened.openStack(stackName, { configFile })));
}

const lastEdits = new Map<string, Promise<unknown>>();

/** Like `withStack`, but after the edits of this stack that were asked for earlier, so that none is overwritten. */
export async function editStack<Result>(
  workspace: Workspace,
  stackName: string,
  work: (session: StackSession) => Promise<Result>,
): Promise<Result> {
  checkStackName(stackName);
  const key = JSON.stringify([workspace.workDir, stackName.split("/").at(-1)]);
  const start = (): Promise<Result> => withStack(workspace, stackName, work);
  const edit = lastEdits.get(key)?.then(start, start) ?? start();
  lastEdits.set(key, edit);
  try {
    return await edit;
  } finally {
    if (lastEdits.get(key) === edit) lastEdits.delete(key);
  }
}
