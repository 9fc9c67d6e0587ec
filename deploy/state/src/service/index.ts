// What only a service has: signing in, and a team. Import it where it is used, since it loads an HTTP client.
export { saveDefaultOrganization } from "./account.js";
export { isSameService, serviceAddress } from "./address.js";
export { signIn, type OidcExchange, type SignInOptions } from "./sign-in.js";
export { openTeam, TeamClient, type TeamCollection } from "./team.js";
