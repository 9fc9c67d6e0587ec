// People sign in by OpenID Connect's code flow, with PKCE.
import { messageOf } from "@purlin/support";
import * as client from "openid-client";
import type { OidcOptions } from "../options.js";
import { Refusal } from "../refusal.js";

const DEFAULT_SCOPES = "openid email profile";
const TIMEOUT_SECONDS = 10;

/** What ties the provider's answer to the browser that asked. */
export interface Attempt {
  readonly state: string;
  readonly nonce: string;
  readonly verifier: string;
}

export interface Person {
  /** The issuer and the subject. */
  readonly identity: string;
  readonly name: string;
  readonly groups: readonly string[];
}

export async function discover(issuer: string, clientId: string, secret?: string): Promise<client.Configuration> {
  // Plain HTTP gets this far only on loopback.
  const execute = issuer.startsWith("http:") ? [client.allowInsecureRequests] : [];
  const authentication = secret ? client.ClientSecretBasic(secret) : client.None();
  try {
    return await client.discovery(new URL(issuer), clientId, undefined, authentication, {
      execute,
      timeout: TIMEOUT_SECONDS,
    });
  } catch (error) {
    throw new Refusal(502, `The identity provider ${issuer} could not be asked: ${messageOf(error)}`);
  }
}

function reasonFor(error: unknown): string {
  const isFromProvider =
    error instanceof client.ResponseBodyError || error instanceof client.AuthorizationResponseError;
  return isFromProvider ? error.error.slice(0, 100) : messageOf(error);
}

export class IdentityProvider {
  private configuration: client.Configuration | undefined;

  constructor(
    private readonly options: OidcOptions,
    private readonly clientSecret: string | undefined,
  ) {}

  async begin(redirectUri: string): Promise<{ url: string; attempt: Attempt }> {
    const attempt = {
      state: client.randomState(),
      nonce: client.randomNonce(),
      verifier: client.randomPKCECodeVerifier(),
    };
    const url = client.buildAuthorizationUrl(await this.configure(), {
      redirect_uri: redirectUri,
      scope: this.options.scopes ?? DEFAULT_SCOPES,
      state: attempt.state,
      nonce: attempt.nonce,
      code_challenge: await client.calculatePKCECodeChallenge(attempt.verifier),
      code_challenge_method: "S256",
    });
    return { url: url.href, attempt };
  }

  async finish(callback: URL, attempt: Attempt): Promise<Person> {
    const claims = await this.claimsFor(await this.configure(), callback, attempt).catch((error: unknown) => {
      throw new Refusal(401, `The identity provider did not confirm the sign-in: ${reasonFor(error)}`);
    });
    const { iss, sub, email, email_verified: isVerified } = claims;
    // Roles are granted to addresses, and some providers let anyone type in any. Others never send the claim.
    if (isVerified === false || isVerified === "false") {
      throw new Refusal(401, "Your email address is not verified. Verify it with the identity provider first.");
    }
    const groups = [claims[this.options.groupsClaim ?? "groups"]].flat().filter((group) => typeof group === "string");
    return { identity: JSON.stringify([iss, sub]), name: typeof email === "string" ? email : sub, groups };
  }

  /** Not at the start, so that deployments go on while the provider is down. */
  private async configure(): Promise<client.Configuration> {
    return (this.configuration ??= await discover(this.options.issuer, this.options.clientId, this.clientSecret));
  }

  /** Providers differ in which claims they put in the token, and which they must be asked for. */
  private async claimsFor(
    configuration: client.Configuration,
    callback: URL,
    attempt: Attempt,
  ): Promise<client.IDToken> {
    const checks = { pkceCodeVerifier: attempt.verifier, expectedState: attempt.state, expectedNonce: attempt.nonce };
    const tokens = await client.authorizationCodeGrant(configuration, callback, checks);
    const claims = tokens.claims()!;
    if (!configuration.serverMetadata().userinfo_endpoint) return claims;
    return { ...(await client.fetchUserInfo(configuration, tokens.access_token, claims.sub)), ...claims };
  }
}
