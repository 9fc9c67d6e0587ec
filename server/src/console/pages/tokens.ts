import { ROLES, type NewToken, type Role, type TokenInfo } from "@purlin/state/service-api";
import { hasRoleSomewhere } from "../../access/rights.js";
import { actsAsMember, createToken, listTokens, revokeToken } from "../../access/tokens.js";
import type { Call } from "../../call.js";
import { Redirect, type Route, type TextQuery } from "../../http/route.js";
import { label, object, role, text } from "../../http/schemas.js";
import { DAY, toSeconds } from "../../time.js";
import { framedPage } from "../frame.js";
import { momentOf } from "../moments.js";
import { form, page } from "../page-routes.js";
import { slicePage } from "../paging.js";

const DAYS = ["1", "7", "30", "90", "365"];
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

async function tokensPage(call: Call, query: TextQuery, made?: NewToken): Promise<string> {
  const { caller } = call;
  const liveFirst = (await listTokens(call)).sort((left, right) => Number(!endOf(right)) - Number(!endOf(left)));
  const { items, pager } = slicePage(liveFirst, { path: "/tokens", query });
  const mayCreate = actsAsMember(caller) || hasRoleSomewhere(caller, "admin");
  return render(call, {
    made: made && { ...made, expires: momentOf(made.expires) },
    tokens: items.map((token) => ({
      ...token,
      ended: endOf(token),
      isInUse: token.id === caller.tokenId,
      created: momentOf(token.created),
      expires: momentOf(token.expires),
    })),
    pager,
    roles: mayCreate ? ROLES.filter((it) => hasRoleSomewhere(caller, it)) : [],
    lives: DAYS.map((days) => ({ days, isUsual: days === USUAL_DAYS, unit: days === "1" ? "day" : "days" })),
  });
}

export const tokenRoutes: readonly Route[] = [
  page("/tokens", "signed-in", (call, { query }) => tokensPage(call, query)),
  // The answer is the page itself. A redirect would have to carry the token in an address or a cookie.
  form<TokenForm>("/tokens", "signed-in", TOKEN_FORM, async (call, { body }) => {
    const expiresInSeconds = toSeconds(Number(body.days ?? USUAL_DAYS) * DAY);
    const stacks = body.stacks?.trim() || undefined;
    return tokensPage(
      call,
      {},
      await createToken(call, { role: body.role, name: body.name, stacks, expiresInSeconds }),
    );
  }),
  form<{ id: string }>("/tokens/revoke", "signed-in", object({ id: label }), async (call, { body }) => {
    await revokeToken(call, body.id);
    return new Redirect("/tokens");
  }),
];
