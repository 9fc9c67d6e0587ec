// Which backend is in use. The login is kept in the Pulumi CLI's own file, so both tools agree.
import { basename, dirname, join, resolve } from "node:path";
import { decodeText, isObject, parseJsonObject, pulumiHome, userHome } from "@purlin/support";
import type { JsonObject, StateContext } from "@purlin/support";
import { editFile, readIfPresent } from "@purlin/support/files";
import { UserError } from "../error-codes.js";
import { folderOfUrl, urlOfFolder } from "../stores/open.js";

export interface BackendChoice {
  readonly url: string;
  readonly source: "PULUMI_BACKEND_URL" | "project" | "login" | "default";
}

interface ProjectBackend {
  readonly dir: string;
  readonly backendUrl?: string;
}

export function isServiceUrl(url: string): boolean {
  return /^https?:\/\//.test(url);
}

function credentialsFile(context: StateContext): string {
  const folder = context.env.PULUMI_CREDENTIALS_PATH;
  return join(folder ? resolve(context.cwd, folder) : pulumiHome(context), "credentials.json");
}

function parseCredentials(bytes: Buffer | undefined, file: string): JsonObject {
  const { text } = decodeText(bytes ?? Buffer.alloc(0), file);
  const credentials = text.trim() === "" ? {} : parseJsonObject(text);
  if (credentials) return credentials;
  throw new UserError("The file that says where you are logged in cannot be read.", {
    code: "backend/credentials",
    at: { file },
    fix: "Set PULUMI_BACKEND_URL, or remove the file and log in again.",
  });
}

/** A backend keeps everything in a folder `.pulumi`, so the usual home is the same as `pulumi login --local`. */
export function localBackendUrl(context: StateContext): string {
  const home = pulumiHome(context);
  if (basename(home) !== ".pulumi") return urlOfFolder(home);
  return dirname(home) === userHome(context.env) ? "file://~" : urlOfFolder(dirname(home));
}

/** A relative folder would be another backend from each place that a command runs in. */
export function absoluteBackendUrl(url: string, context: StateContext): string {
  const folder = /^file:\/\/[/~]/.test(url) ? undefined : folderOfUrl(url, context);
  return folder === undefined ? url : urlOfFolder(folder) + (/\?.*/s.exec(url)?.[0] ?? "");
}

export function loggedInUrl(context: StateContext): string | undefined {
  const file = credentialsFile(context);
  const { current } = parseCredentials(readIfPresent(file), file);
  return typeof current === "string" && current !== "" ? current : undefined;
}

export function chooseBackend(context: StateContext, project?: ProjectBackend): BackendChoice {
  const inProject = (url: string): string => absoluteBackendUrl(url, { ...context, cwd: project?.dir ?? context.cwd });
  const fromVariable = context.env.PULUMI_BACKEND_URL;
  if (fromVariable) return { url: fromVariable, source: "PULUMI_BACKEND_URL" };
  if (project?.backendUrl) return { url: inProject(project.backendUrl), source: "project" };
  const url = loggedInUrl(context);
  return url ? { url, source: "login" } : { url: localBackendUrl(context), source: "default" };
}

export function resolveBackendUrl(context: StateContext, project?: ProjectBackend): string {
  return chooseBackend(context, project).url;
}

function editCredentials(context: StateContext, edit: (credentials: JsonObject) => JsonObject): void {
  const file = credentialsFile(context);
  editFile(file, (current) => JSON.stringify(edit(parseCredentials(current, file)), undefined, 4), { private: true });
}

function entriesOf(section: unknown): [string, unknown][] {
  return Object.entries(isObject(section) ? section : {});
}

/** By the URL of a service. */
export function savedTokens(context: StateContext): Map<string, string> {
  const file = credentialsFile(context);
  const { accessTokens, accounts } = parseCredentials(readIfPresent(file), file);
  const inAccounts = entriesOf(accounts).map(([url, account]) => [url, isObject(account) && account.accessToken]);
  const tokens = [...entriesOf(accessTokens), ...inAccounts];
  return new Map(tokens.filter((pair): pair is [string, string] => typeof pair[1] === "string" && pair[1] !== ""));
}

/** A login to a service, under the Pulumi CLI's names. */
export interface SavedAccount {
  readonly accessToken: string;
  readonly username: string;
  readonly organizations: readonly string[];
}

export function saveLogin(context: StateContext, url: string, account?: SavedAccount): void {
  editCredentials(context, (credentials) => {
    const accessTokens = new Map([[url, ""], ...entriesOf(credentials.accessTokens)]);
    const accounts = new Map([[url, {}], ...entriesOf(credentials.accounts)]);
    if (account && accessTokens.get(url) !== account.accessToken) {
      accessTokens.set(url, account.accessToken);
      accounts.set(url, account);
    }
    const sections = { accessTokens: Object.fromEntries(accessTokens), accounts: Object.fromEntries(accounts) };
    return { ...credentials, current: url, ...sections };
  });
}

export function forgetLogins(context: StateContext, matches: (url: string) => boolean): void {
  const without = (section: unknown): JsonObject =>
    Object.fromEntries(entriesOf(section).filter(([url]) => !matches(url)));
  editCredentials(context, ({ current, ...credentials }) => ({
    ...credentials,
    current: typeof current === "string" && matches(current) ? undefined : current,
    accessTokens: without(credentials.accessTokens),
    accounts: without(credentials.accounts),
  }));
}
