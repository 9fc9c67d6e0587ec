// About the server, and about the caller.
import { TEAM_CAPABILITY } from "@purlin/state/service-api";
import { ORGANIZATION } from "../access/patterns.js";
import type { Metrics } from "../http/metrics.js";
import { route, type Route } from "../http/route.js";

const CAPABILITIES = [
  { capability: TEAM_CAPABILITY, version: 1 },
  { capability: "batch-encrypt" },
  // Without it, the Pulumi CLI labels every state as version 3 and drops its features.
  { capability: "deployment-schema-version", version: 1, configuration: { version: 4 } },
  { capability: "stack-policy-packs", version: 1 },
];

/** Older releases of the Pulumi CLI never ask for the default organization. Those from this one on surely do. */
const ASKS_FOR_ORGANIZATION_SINCE = 200;

function usesLoginAsOrganization(userAgent = ""): boolean {
  const minor = /^pulumi-cli\/1 \(v?3\.(\d+)/.exec(userAgent)?.[1];
  return Number(minor) < ASKS_FOR_ORGANIZATION_SINCE;
}

export function serviceRoutes({ registry }: Metrics): Route[] {
  const organization = { githubLogin: ORGANIZATION, name: ORGANIZATION };
  return [
    route({
      method: "GET",
      url: "/health",
      access: "public",
      async handle({ db }) {
        await db.selectFrom("settings").select("name").limit(1).execute();
        return { status: "ok" };
      },
    }),
    route({
      method: "GET",
      url: "/metrics",
      access: "signed-in",
      handle(_call, { reply }) {
        reply.type(registry.contentType);
        return registry.metrics();
      },
    }),
    route({
      method: "GET",
      url: "/api/capabilities",
      access: "public",
      handle: () => ({ capabilities: CAPABILITIES }),
    }),
    route({
      method: "GET",
      url: "/api/user",
      access: "signed-in",
      handle({ caller: { actor } }, { raw }) {
        const githubLogin = usesLoginAsOrganization(raw.headers["user-agent"]) ? ORGANIZATION : actor;
        return { id: actor, githubLogin, name: actor, organizations: [organization] };
      },
    }),
    route({ method: "GET", url: "/api/user/organizations/default", access: "signed-in", handle: () => organization }),
  ];
}
