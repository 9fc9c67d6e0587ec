import { followsMember, ROLES, type NewToken, type Role, type TokenInfo } from "@purlin/state/service-api";
import { hasRoleSomewhere } from "../../access/rights.js";
import { actsAsMember, createToken, listTokens, revokeToken } from "../../access/tokens.js";
import type { Call } from "../../call.js";
import { Redirect, type Route, type TextQuery } from "../../http/route.js";
import { label, object, role, text } from "../../http/schemas.js";
import { DAY, toSeconds } from "../../time.js";
import { framedPage } from "../frame.js";
import { momentOf } from "../moments.js";
import { optionsOf } from "../options.js";
import { backOnRefusal, form, page, type Refused } from "../page-routes.js";
import { slicePage } from "../paging.js";

/** Only an administrator's tokens last longer. */
const MEMBER_DAYS = ["1", "7", "30"];
const DAYS = [...MEMBER_DAYS, "90", "365"];
const USUAL_DAYS = "30";

const render = framedPage("tokens", "Tokens");

interface TokenForm {
  readonly role: Role;
  readonly name?: string;
  readonly stacks?: string;
  readonly days?: string;
}

const TOKEN_FORM = object({ role }, { name: label, stacks: text, days: { enum: DAYS } });

function endOf({ revoked, expires }: TokenInfo): string | undefined {
  if (revoked) return "revoked";
  return expires && Date.parse(expires) <= Date.now() ? "expired" : undefined;
}

interface Outcome extends Refused<TokenForm> {
  readonly made?: NewToken;
}

async function tokensPage(call: Call, query: TextQuery, { made, problem, typed }: Outcome = {}): Promise<string> {
  const { caller } = call;
  const liveFirst = (await listTokens(call)).sort((left, right) => Number(!endOf(right)) - Number(!endOf(left)));
  const { items, pager } = slicePage(liveFirst, { path: "/tokens", query });
  const isAdmin = hasRoleSomewhere(caller, "admin");
  const roles = isAdmin || actsAsMember(caller) ? ROLES.filter((it) => hasRoleSomewhere(caller, it)) : [];
  const inWords = (days: string): string => (days === "1" ? "1 day" : `${days} days`);
  return render(call, {
    problem,
    typed: typed ?? { stacks: "organization/*/*" },
    made: made && { ...made, expires: momentOf(made.expires) },
    tokens: items.map((token) => ({
      ...token,
      ended: endOf(token),
      followsMember: followsMember(token),
      isInUse: token.id === caller.tokenId,
      created: momentOf(token.created),
      expires: momentOf(token.expires),
    })),
    pager,
    roles: optionsOf(roles, typed?.role),
    lives: optionsOf(isAdmin ? DAYS : MEMBER_DAYS, typed?.days ?? USUAL_DAYS, inWords),
  });
}

/** The answer is the page itself. A redirect would have to carry the token in an address or a cookie. */
const create = backOnRefusal<TokenForm>(tokensPage, async (call, { body }) => {
  const expiresInSeconds = toSeconds(Number(body.days ?? USUAL_DAYS) * DAY);
  const stacks = body.stacks?.trim() || undefined;
  const made = await createToken(call, { role: body.role, name: body.name, stacks, expiresInSeconds });
  return tokensPage(call, {}, { made });
});

export const tokenRoutes: readonly Route[] = [
  page("/tokens", "signed-in", (call, { query }) => tokensPage(call, query)),
  form("/tokens", "signed-in", TOKEN_FORM, create),
  form<{ id: string }>("/tokens/revoke", "signed-in", object({ id: label }), async (call, { body }) => {
    await revokeToken(call, body.id);
    return new Redirect("/tokens");
  }),
];
