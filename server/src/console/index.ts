import { Redirect, type Route } from "../http/route.js";
import { assetRoutes } from "./assets.js";
import { page } from "./page-routes.js";
import { auditRoutes } from "./pages/audit.js";
import { grantRoutes } from "./pages/grants.js";
import { historyRoutes } from "./pages/history.js";
import { memberRoutes } from "./pages/members.js";
import { resourceRoutes } from "./pages/resources.js";
import { searchRoutes } from "./pages/search.js";
import { stackListRoutes } from "./pages/stacks.js";
import { tokenRoutes } from "./pages/tokens.js";
import { updateRoutes } from "./pages/update.js";

/** Where the Pulumi CLI tells people to get a token, by its release. */
const PULUMI_TOKEN_PAGES = ["/account/tokens", "/user/settings/tokens"];

export const consoleRoutes: readonly Route[] = [
  ...assetRoutes,
  ...stackListRoutes,
  ...resourceRoutes,
  ...historyRoutes,
  ...updateRoutes,
  ...searchRoutes,
  ...tokenRoutes,
  ...memberRoutes,
  ...grantRoutes,
  ...auditRoutes,
  ...PULUMI_TOKEN_PAGES.map((url) => page(url, "public", () => new Redirect("/tokens"))),
];
