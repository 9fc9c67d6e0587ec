// Gets a token for a service, proves it, and remembers it where the Pulumi CLI does.
import type { StateContext } from "@purlin/support";
import { saveLogin } from "../backend/credentials.js";
import type { Account } from "../backend/model.js";
import { UserError } from "../error-codes.js";
import type { ExchangeResponse } from "../service-api.js";
import { fetchAccount, saveDefaultOrganization, savedToken } from "./account.js";
import { consoleAddress, serviceAddress } from "./address.js";
import { signInWithBrowser } from "./browser-sign-in.js";
import { ServiceClient, tokenFromVariable, type CallOptions } from "./client.js";
import { notLoggedIn, refusalOf, unlessStatus } from "./refusal.js";

/** A CI job's OIDC token, to trade for one of the service's. */
export interface OidcExchange {
  readonly token: string;
  /** `organization` by default. */
  readonly organization?: string;
  readonly team?: string;
  readonly user?: string;
  readonly expirationSeconds?: number;
}

export interface SignInOptions {
  /** In place of `PULUMI_ACCESS_TOKEN`. */
  readonly token?: string;
  readonly oidc?: OidcExchange;
  readonly defaultOrganization?: string;
  /** Opens a page for the user. Left out where there is nobody. */
  readonly visit?: (url: string) => void;
}

const DEFAULT_EXPIRATION_SECONDS = 7200;

async function asUser<Result>(
  address: string,
  token: string | undefined,
  context: StateContext,
  work: (client: ServiceClient) => Promise<Result>,
): Promise<Result> {
  const client = new ServiceClient(address, token, context);
  return work(client).finally(() => client.close());
}

async function exchange(address: string, context: StateContext, oidc: OidcExchange): Promise<string> {
  const { token, organization = "organization", team, user, expirationSeconds = DEFAULT_EXPIRATION_SECONDS } = oidc;
  const personal = user ? ["personal", `user:${user}`] : ["organization", ""];
  const [type, scope] = team ? ["team", `team:${team}`] : personal;
  const body = new URLSearchParams({
    audience: `urn:pulumi:org:${organization}`,
    grant_type: "urn:ietf:params:oauth:grant-type:token-exchange",
    requested_token_type: `urn:pulumi:token-type:access_token:${type}`,
    scope: scope!,
    subject_token_type: "urn:ietf:params:oauth:token-type:id_token",
    subject_token: token,
    expiration: String(Math.ceil(expirationSeconds)),
  });
  const options: CallOptions = { body };
  try {
    const trade = (client: ServiceClient): Promise<ExchangeResponse> =>
      client.call("POST", "/api/oauth/token", options);
    return (await asUser(address, undefined, context, trade)).access_token;
  } catch (error) {
    const refusal = refusalOf(error);
    if (!refusal) throw error;
    throw new UserError(`${address} did not take the OIDC token. ${refusal.message.replaceAll(token, "****")}`, {
      code: "backend/not-logged-in",
      fix: "Check that the service trusts its issuer, audience and subject: `purlin team trust ls`.",
    });
  }
}

async function askPerson(address: string, context: StateContext, { visit }: SignInOptions): Promise<string> {
  if (!visit || !context.promptSecret) {
    throw new UserError(`There is no token for ${address}, and no terminal to ask for one.`, {
      code: "backend/not-logged-in",
      fix: "Set PULUMI_ACCESS_TOKEN. In a CI job that has an OIDC token, pass --oidc-token.",
    });
  }
  const typed = (await context.promptSecret("Access token, or Enter to sign in with a browser")).trim();
  if (typed) return typed;
  // Pulumi's rule finds the console of Pulumi's service. Any other is at the service's own address.
  return signInWithBrowser(consoleAddress(address, false, context.env) ?? address, visit);
}

async function chooseToken(address: string, context: StateContext, options: SignInOptions): Promise<string> {
  if (options.oidc) return exchange(address, context, options.oidc);
  const given = options.token?.trim() ?? tokenFromVariable(context);
  if (given) return given;
  const saved = savedToken(address, context);
  if (saved && (await unlessStatus([401], asUser(address, saved, context, fetchAccount)))) return saved;
  if (saved && !options.visit) throw notLoggedIn(address, `${address} no longer accepts the saved token.`);
  return askPerson(address, context, options);
}

export async function signIn(url: string, context: StateContext, options: SignInOptions = {}): Promise<Account> {
  const address = serviceAddress(url);
  if (/^http:\/\/(?!(localhost|127(\.\d+){3}|\[::1\])([:/]|$))/.test(address)) {
    context.notice?.(`${address} has no TLS, so tokens and secrets cross the network in the clear.`);
  }
  const accessToken = await chooseToken(address, context, options);
  const account = await asUser(address, accessToken, context, fetchAccount);
  saveLogin(context, address, { accessToken, username: account.user, organizations: account.organizations });
  if (options.defaultOrganization) saveDefaultOrganization(address, context, options.defaultOrganization);
  const fromVariable = tokenFromVariable(context);
  if (fromVariable && fromVariable !== accessToken) {
    context.notice?.("PULUMI_ACCESS_TOKEN is set, and takes precedence over this login.");
  }
  return account;
}
