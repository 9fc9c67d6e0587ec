import { defineCommand } from "../kit/index.js";

export const command = defineCommand({
  description: "The backend must be a Purlin server. The roles are reader, deployer and admin.",
  examples: [
    "purlin team token create --role deployer --stacks 'organization/shop/*'",
    "purlin team audit --since 24h",
  ],
  subcommands: [
    { name: "token", summary: "Create, list and revoke tokens", command: () => import("./team/token.js") },
    { name: "member", summary: "Add, list and remove people", command: () => import("./team/member.js") },
    { name: "group", summary: "Put members into groups", command: () => import("./team/group.js") },
    { name: "grant", summary: "Give a member or a group a role", command: () => import("./team/grant.js") },
    { name: "trust", summary: "Let CI jobs sign in with their OIDC tokens", command: () => import("./team/trust.js") },
    { name: "policy", summary: "Make stacks run policy packs", command: () => import("./team/policy.js") },
    { name: "audit", summary: "Show who did what", command: () => import("./team/audit.js") },
  ],
});
