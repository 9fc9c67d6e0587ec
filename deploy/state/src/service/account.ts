// Whose token is sent to a service, and who that is there.
import { join } from "node:path";
import { isObject, ownField, parseJsonObject, pulumiHome, type JsonObject, type StateContext } from "@purlin/support";
import { editFile, readIfPresent } from "@purlin/support/files";
import { savedTokens } from "../backend/credentials.js";
import type { Account } from "../backend/model.js";
import { UserError } from "../error-codes.js";
import { isSameService } from "./address.js";
import { ServiceClient, tokenFromVariable } from "./client.js";
import { notLoggedIn, unlessStatus } from "./refusal.js";

interface WireUser {
  readonly githubLogin?: string;
  readonly organizations?: readonly { readonly githubLogin: string }[];
}

export function savedToken(address: string, context: StateContext): string | undefined {
  return [...savedTokens(context)].find(([url]) => isSameService(url, address))?.[1];
}

/** The variable's token is for the backend in use. Any other service, which a state may name, needs its own login. */
export function connect(address: string, context: StateContext, isBackendInUse: boolean): ServiceClient {
  const fromVariable = isBackendInUse ? tokenFromVariable(context) : undefined;
  const token = fromVariable || savedToken(address, context);
  if (token) return new ServiceClient(address, token, context);
  if (isBackendInUse) throw notLoggedIn(address, `You are not logged in to ${address}.`);
  throw new UserError(`The secrets are encrypted by the service at ${address}, where you are not logged in.`, {
    code: "backend/not-logged-in",
    fix: "If you trust that address, log in to it once. Or export the stack there with --show-secrets.",
  });
}

export async function fetchAccount(client: ServiceClient): Promise<Account> {
  const user = await unlessStatus([404], client.call<WireUser | null>("GET", "/api/user"));
  if (!user?.githubLogin) {
    throw new UserError(`${client.address} does not speak Pulumi's service API.`, {
      code: "backend/invalid-url",
      fix: "Check the URL.",
    });
  }
  return { user: user.githubLogin, organizations: (user.organizations ?? []).map(({ githubLogin }) => githubLogin) };
}

/** The Pulumi CLI's own file. */
function settingsFile(context: StateContext): string {
  return join(pulumiHome(context), "config.json");
}

function parseSettings(bytes: Buffer | undefined): JsonObject & { backends: JsonObject } {
  const settings = parseJsonObject(bytes?.toString() ?? "") ?? {};
  return { ...settings, backends: isObject(settings.backends) ? settings.backends : {} };
}

export function saveDefaultOrganization(address: string, context: StateContext, defaultOrg: string): void {
  editFile(settingsFile(context), (current) => {
    const settings = parseSettings(current);
    return JSON.stringify({ ...settings, backends: { ...settings.backends, [address]: { defaultOrg } } }, undefined, 4);
  });
}

/** The user's choice, or else the service's, or else the organization that has the user's own name. */
export async function defaultOrganization(client: ServiceClient): Promise<string> {
  const { address, context } = client;
  const settings = ownField(parseSettings(readIfPresent(settingsFile(context))).backends, address);
  const chosen = context.env.PULUMI_DEFAULT_ORGANIZATION || (isObject(settings) && settings.defaultOrg);
  if (typeof chosen === "string" && chosen) return chosen;
  const answer = await unlessStatus([404], client.call<JsonObject | null>("GET", "/api/user/organizations/default"));
  // Go reads a field's name in any case, so services spell it in several.
  const [, name] = Object.entries(answer ?? {}).find(([field]) => field.toLowerCase() === "githublogin") ?? [];
  return typeof name === "string" && name ? name : (await fetchAccount(client)).user;
}
