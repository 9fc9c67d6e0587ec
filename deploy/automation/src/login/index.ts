import { mkdirSync } from "node:fs";
import { folderOfUrl, openBackend, redactUrl, userName } from "@purlin/state";
import * as credentials from "@purlin/state";
import { diskError } from "@purlin/support/files";
import type { Workspace } from "../workspace/index.js";

export interface Identity {
  readonly user: string;
  /** Without any password. */
  readonly url: string;
  /** What chose the backend. */
  readonly source: credentials.BackendChoice["source"];
}

export interface LoginTarget {
  readonly url?: string;
  /** The backend under `PULUMI_HOME`. */
  readonly local?: boolean;
}

function urlOf({ context }: Workspace, { url, local }: LoginTarget): string | undefined {
  if (local) return credentials.localBackendUrl(context);
  return url && credentials.absoluteBackendUrl(url, context);
}

function makeFolder(folder: string): void {
  try {
    mkdirSync(folder, { recursive: true });
  } catch (error) {
    throw diskError("make", folder, error);
  }
}

/** Checks that the backend answers, and remembers it. With no target, that is the one in use. */
export async function login(workspace: Workspace, target: LoginTarget = {}): Promise<Identity> {
  const { context } = workspace;
  const project = workspace.findProject();
  // An unset variable in `login $URL` must not turn the default into a choice.
  if (!target.url && !target.local) workspace.requireLastingBackend();
  const url = urlOf(workspace, target) ?? credentials.resolveBackendUrl(context, project);
  const folder = folderOfUrl(url, context);
  if (folder !== undefined) makeFolder(folder);
  const backend = await openBackend(url, context);
  try {
    await backend.listStacks({ project: project?.name });
  } finally {
    await backend.close();
  }
  credentials.saveLogin(context, url);
  const inUse = credentials.chooseBackend(context, project);
  if (inUse.url !== url) {
    const setting = inUse.source === "project" ? `backend.url in ${project?.file}` : inUse.source;
    context.notice?.(`Here ${setting} takes precedence, so commands use ${redactUrl(inUse.url)}.`);
  }
  return { user: userName(context.env), url: redactUrl(url), source: "login" };
}

/** Forgets a login, by default the current one, and gives its URL. No state is touched. */
export function logout(workspace: Workspace, target: LoginTarget & { readonly all?: boolean }): string | undefined {
  const url = urlOf(workspace, target) ?? credentials.loggedInUrl(workspace.context);
  credentials.forgetLogins(workspace.context, (known) => target.all === true || known === url);
  return url && redactUrl(url);
}

/** Rejects if the backend does not answer. */
export async function whoAmI(workspace: Workspace): Promise<Identity> {
  const { source } = credentials.chooseBackend(workspace.context, workspace.findProject());
  return { user: userName(workspace.env), url: (await workspace.backend()).displayUrl, source };
}
