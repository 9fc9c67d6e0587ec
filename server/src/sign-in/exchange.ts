// A CI job trades the OIDC token that its platform gave it for a short-lived one of ours.
import { ROLES, type ExchangeResponse, type Trust } from "@purlin/state/service-api";
import { createRemoteJWKSet, decodeJwt, errors, jwtVerify, type JWTPayload, type JWTVerifyGetKey } from "jose";
import { matchesGlob } from "../access/patterns.js";
import { SERVER } from "../access/rights.js";
import { storeToken } from "../access/tokens.js";
import { allTrusts } from "../access/trusts.js";
import { audit } from "../audit.js";
import { inTransaction, type Call } from "../call.js";
import { storable } from "../database/values.js";
import { isProtectedUrl } from "../exposure.js";
import { Refusal } from "../refusal.js";
import { HOUR, SECOND, toSeconds } from "../time.js";
import { discover } from "./identity-provider.js";

const DEFAULT_LIFE = HOUR;
const LONGEST_LIFE = 12 * HOUR;

function unverifiedClaims(jwt: string): JWTPayload {
  try {
    return decodeJwt(jwt);
  } catch {
    throw new Refusal(401, "The subject token is not a JWT.");
  }
}

function fits({ issuer, audience, subject, claims }: Trust, payload: JWTPayload): boolean {
  const matches = ([name, glob]: [string, string]): boolean => {
    const value = payload[name];
    return (typeof value === "string" || typeof value === "boolean") && matchesGlob(glob, String(value));
  };
  const isForUs = payload.iss === issuer && [payload.aud].flat().includes(audience);
  return isForUs && matches(["sub", subject]) && Object.entries(claims).every(matches);
}

/** A token has one role over one pattern, so of several trusts that match, one is taken. */
function strongestOf(trusts: readonly Trust[]): Trust | undefined {
  return trusts.toSorted((left, right) => ROLES.indexOf(right.role) - ROLES.indexOf(left.role))[0];
}

export class TokenExchange {
  /** By issuer. Each fetches again when it meets a key that it does not know. */
  private readonly keySets = new Map<string, JWTVerifyGetKey>();

  async trade(outer: Call, jwt: string, seconds: number | undefined): Promise<ExchangeResponse> {
    // Matched before it is verified, so that the server only ever calls issuers that an administrator named.
    const claims = unverifiedClaims(jwt);
    const trust = strongestOf((await allTrusts(outer.db)).filter((candidate) => fits(candidate, claims)));
    if (!trust) throw new Refusal(401, "No trust of this server matches the token's issuer, audience and subject.");
    await this.verify(jwt, trust);
    const life = Math.min(seconds ? seconds * SECOND : DEFAULT_LIFE, LONGEST_LIFE);
    const { role, stacks } = trust;
    const name = storable(claims.sub!);
    const token = await inTransaction(outer, async (call) => {
      const fields = { kind: "ci", name, role, stacks, created_by: SERVER.actor, expires: Date.now() + life } as const;
      const made = await storeToken(call.db, fields);
      const caller = { actor: `ci:${name}`, tokenId: made.id, grants: [] };
      await audit({ ...call, caller }, "sign-in", undefined, { by: "exchange", trust: trust.id, role, stacks });
      return made.token;
    });
    const issued_token_type = "urn:ietf:params:oauth:token-type:access_token";
    return { access_token: token, issued_token_type, token_type: "token", expires_in: toSeconds(life), scope: "" };
  }

  private async verify(jwt: string, { issuer, audience }: Trust): Promise<void> {
    const keySet = this.keySets.get(issuer) ?? (await this.findKeySet(issuer, audience));
    try {
      await jwtVerify(jwt, keySet, { issuer, audience, requiredClaims: ["exp"], clockTolerance: 30 });
    } catch (error) {
      const isOfToken = error instanceof errors.JOSEError && !(error instanceof errors.JWKSTimeout);
      if (isOfToken) throw new Refusal(401, `The subject token is not valid: ${error.message}`);
      throw new Refusal(502, `The keys of ${issuer} could not be fetched.`);
    }
  }

  private async findKeySet(issuer: string, audience: string): Promise<JWTVerifyGetKey> {
    const { jwks_uri: url = "" } = (await discover(issuer, audience)).serverMetadata();
    if (!isProtectedUrl(url)) throw new Refusal(502, `${issuer} does not publish its keys over https.`);
    const keySet = createRemoteJWKSet(new URL(url));
    this.keySets.set(issuer, keySet);
    return keySet;
  }
}
