// The console's rows of the table in routes/access.test.ts, which says what they mean.
const STACK = "/:org(^organization$)/:project/:stack";

export const CONSOLE_ROWS = {
  "GET /assets/console.css": "public",
  "GET /assets/live.js": "public",
  "GET /assets/icon.svg": "public",
  "GET /account/tokens": "public",
  "GET /user/settings/tokens": "public",
  "GET /": "anyone",
  "GET /search": "anyone",
  [`GET ${STACK}`]: "reader",
  [`GET ${STACK}/graph`]: "reader",
  [`GET ${STACK}/resource`]: "reader",
  [`GET ${STACK}/updates`]: "reader",
  [`GET ${STACK}/updates/:version`]: "reader",
  [`GET ${STACK}/previews`]: "reader",
  [`GET ${STACK}/previews/:id`]: "reader",
  "GET /tokens": "anyone",
  "POST /tokens": ["admin", { role: "reader" }],
  "POST /tokens/revoke": "anyone",
  "GET /members": "admin",
  "POST /members": "admin",
  "POST /members/remove": "admin",
  "GET /grants": "any admin",
  "POST /grants": ["admin", { kind: "group", name: "ops", role: "reader", stacks: "*" }],
  "POST /grants/remove": "any admin",
  "GET /audit": "any admin",
};
