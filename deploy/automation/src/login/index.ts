import { mkdirSync } from "node:fs";
import { folderOfUrl, openBackend, redactUrl, userName } from "@purlin/state";
import * as credentials from "@purlin/state";
import type { SignInOptions } from "@purlin/state/service";
import { diskError } from "@purlin/support/files";
import { UserError } from "../error-codes.js";
import type { Workspace } from "../workspace/index.js";

export interface Identity {
  readonly user: string;
  /** On a service. */
  readonly organizations?: readonly string[];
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

function isSameBackend(left: string, right: string): boolean {
  const spelling = (url: string): string => (credentials.isServiceUrl(url) ? url.replace(/\/+$/, "") : url);
  return spelling(left) === spelling(right);
}

function makeFolder(folder: string): void {
  try {
    mkdirSync(folder, { recursive: true });
  } catch (error) {
    throw diskError("make", folder, error);
  }
}

async function loginToStore(
  workspace: Workspace,
  url: string,
  options: SignInOptions,
): Promise<Omit<Identity, "source">> {
  const { context } = workspace;
  if (options.token !== undefined || options.oidc || options.defaultOrganization) {
    throw new UserError(`${redactUrl(url)} is not a service, so it has no tokens and no organizations.`, {
      code: "backend/not-a-service",
      fix: "Leave those options out, or give the https:// URL of a service.",
    });
  }
  const folder = folderOfUrl(url, context);
  if (folder !== undefined) makeFolder(folder);
  const backend = await openBackend(url, context);
  try {
    await backend.listStacks({ project: workspace.findProject()?.name });
  } finally {
    await backend.close();
  }
  credentials.saveLogin(context, url);
  return { user: userName(context.env), url };
}

async function loginToService(
  { context }: Workspace,
  url: string,
  options: SignInOptions,
): Promise<Omit<Identity, "source">> {
  const { serviceAddress, signIn } = await import("@purlin/state/service");
  return { ...(await signIn(url, context, options)), url: serviceAddress(url) };
}

/** Checks that the backend answers, and remembers it. With no target, that is the one in use. */
export async function login(
  workspace: Workspace,
  target: LoginTarget = {},
  options: SignInOptions = {},
): Promise<Identity> {
  const { context } = workspace;
  const project = workspace.findProject();
  // An unset variable in `login $URL` must not turn the default into a choice.
  if (!target.url && !target.local) workspace.requireLastingBackend();
  const given = urlOf(workspace, target) ?? credentials.resolveBackendUrl(context, project);
  const loginTo = credentials.isServiceUrl(given) ? loginToService : loginToStore;
  const { url, ...account } = await loginTo(workspace, given, options);
  const inUse = credentials.chooseBackend(context, project);
  if (!isSameBackend(inUse.url, url)) {
    const setting = inUse.source === "project" ? `backend.url in ${project?.file}` : inUse.source;
    context.notice?.(`Here ${setting} takes precedence, so commands use ${redactUrl(inUse.url)}.`);
  }
  return { ...account, url: redactUrl(url), source: "login" };
}

/** Forgets a login, by default the current one, and gives its URL. No state is touched. */
export function logout(workspace: Workspace, target: LoginTarget & { readonly all?: boolean }): string | undefined {
  const url = urlOf(workspace, target) ?? credentials.loggedInUrl(workspace.context);
  credentials.forgetLogins(
    workspace.context,
    (known) => target.all === true || (url !== undefined && isSameBackend(known, url)),
  );
  return url && redactUrl(url);
}

/** Rejects if the backend does not answer. */
export async function whoAmI(workspace: Workspace): Promise<Identity> {
  const { source } = credentials.chooseBackend(workspace.context, workspace.findProject());
  const backend = await workspace.backend();
  const account = (await backend.account?.()) ?? { user: userName(workspace.env) };
  return { ...account, url: backend.displayUrl, source };
}

/** For the names of stacks that give no organization. The Pulumi CLI reads it too. */
export async function setDefaultOrganization(workspace: Workspace, name: string): Promise<void> {
  const backend = await workspace.backend();
  if (backend.account) {
    const { saveDefaultOrganization } = await import("@purlin/state/service");
    return saveDefaultOrganization(backend.displayUrl, workspace.context, name);
  }
  if (name === backend.defaultOrganization) return;
  throw new UserError(`This backend has no other organizations than "${backend.defaultOrganization}".`, {
    code: "backend/not-a-service",
  });
}
