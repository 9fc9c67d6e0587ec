// Tokens, members, grants, trusts, policy packs and the audit log.
import type * as Api from "@purlin/state/service-api";
import { isValidName } from "@purlin/support";
import { createGrant, listGrants, removeGrant } from "../access/grants.js";
import { listMembers, putMember, removeMember } from "../access/members.js";
import { createToken, listTokens, revokeToken } from "../access/tokens.js";
import { createTrust, listTrusts, removeTrust } from "../access/trusts.js";
import { listAudit } from "../audit.js";
import type { Call } from "../call.js";
import { route, type Access, type Route } from "../http/route.js";
import { base64, digits, exactly, flag, label, listOf, mapOf, object, role, text } from "../http/schemas.js";
import { downloadPack, listPolicies, putPolicy, removePolicy } from "../policies.js";
import { Refusal } from "../refusal.js";
import { DAY, toSeconds } from "../time.js";

const TEAM = "/api/team";
const LONGEST_TOKEN_SECONDS = toSeconds(10 * 366 * DAY);

function collection(
  name: string,
  access: Access,
  list: (call: Call) => Promise<readonly unknown[]>,
  remove: (call: Call, id: string) => Promise<void>,
): Route[] {
  const url = `${TEAM}/${name}`;
  return [
    route({ method: "GET", url, access, handle: async (call) => ({ items: await list(call) }) }),
    route({
      method: "DELETE",
      url: `${url}/:id`,
      access,
      repeatable: true,
      handle: (call, { params }) => remove(call, params.id!),
    }),
  ];
}

export const teamRoutes: readonly Route[] = [
  ...collection("tokens", "signed-in", listTokens, revokeToken),
  route<Api.TokenRequest>({
    method: "POST",
    url: `${TEAM}/tokens`,
    access: "signed-in",
    body: exactly(
      { role },
      { stacks: text, name: label, expiresInSeconds: { type: "integer", minimum: 1, maximum: LONGEST_TOKEN_SECONDS } },
    ),
    handle: (call, { body }) => createToken(call, body),
  }),
  ...collection("members", "server-admin", listMembers, removeMember),
  route<Api.MemberRequest>({
    method: "PUT",
    url: `${TEAM}/members/:id`,
    access: "server-admin",
    body: exactly({}, { groups: listOf(label), disabled: flag }),
    handle: (call, { params, body }) => putMember(call, params.id!, body),
  }),
  ...collection("grants", "any-admin", listGrants, removeGrant),
  route<Api.GrantRequest>({
    method: "POST",
    url: `${TEAM}/grants`,
    access: "any-admin",
    body: exactly({ kind: { type: "string", enum: ["member", "group"] }, name: label, role }, { stacks: text }),
    handle: (call, { body }) => createGrant(call, body),
  }),
  ...collection("trusts", "server-admin", listTrusts, removeTrust),
  route<Api.TrustRequest>({
    method: "POST",
    url: `${TEAM}/trusts`,
    access: "server-admin",
    body: exactly({ issuer: label, audience: label, subject: label, role }, { claims: mapOf(label), stacks: text }),
    repeatable: true,
    handle: (call, { body }) => createTrust(call, body),
  }),
  ...collection("policies", "server-admin", listPolicies, removePolicy),
  route<Api.PolicyRequest>({
    method: "PUT",
    url: `${TEAM}/policies/:id`,
    access: "server-admin",
    body: exactly({ archive: base64 }, { stacks: text, config: object() }),
    large: true,
    handle(call, { params, body }) {
      // The CLIs make a folder of the name.
      if (!isValidName(params.id!))
        throw new Refusal(400, "A pack's name is letters, digits, hyphens, underscores and dots.");
      return putPolicy(call, params.id!, body);
    },
  }),
  route({
    method: "GET",
    url: "/api/packs/:name/:versionTag/:expires",
    access: "public",
    handle(call, { params: { name = "", versionTag = "", expires = "" }, query }) {
      return downloadPack(call, { name, versionTag, expires }, query.signature);
    },
  }),
  route({
    method: "GET",
    url: `${TEAM}/audit`,
    access: "any-admin",
    query: exactly(
      {},
      { actor: text, action: text, stack: text, since: text, until: text, after: text, limit: digits },
    ),
    handle: (call, { query }) => listAudit(call, { ...query, limit: Number(query.limit) }),
  }),
];
