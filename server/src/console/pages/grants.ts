import { ROLES, type GrantRequest } from "@purlin/state/service-api";
import { createGrant, listGrants, removeGrant } from "../../access/grants.js";
import { hasRole } from "../../access/rights.js";
import { listTrusts } from "../../access/trusts.js";
import type { Call } from "../../call.js";
import { Redirect, type Route, type TextQuery } from "../../http/route.js";
import { label, object, role } from "../../http/schemas.js";
import { framedPage } from "../frame.js";
import { optionsOf } from "../options.js";
import { backOnRefusal, form, page, type Refused } from "../page-routes.js";
import { slicePage } from "../paging.js";

type GrantForm = Required<GrantRequest>;

const KINDS = ["member", "group"];

/** The stacks must be given, so that a field left empty grants nothing. */
const GRANT_FORM = object({ kind: { enum: KINDS }, name: label, role, stacks: label });

const render = framedPage("grants", "Grants");

async function grantsPage(call: Call, query: TextQuery, { problem, typed }: Refused<GrantForm> = {}): Promise<string> {
  const place = { path: "/grants", query };
  const trusts = hasRole(call.caller, "admin") ? await listTrusts(call) : [];
  return render(call, {
    grants: slicePage(await listGrants(call), place),
    trusts: slicePage(trusts, place, { field: "trusts" }),
    kinds: optionsOf(KINDS, typed?.kind),
    roles: optionsOf(ROLES, typed?.role),
    problem,
    typed,
  });
}

const grant = backOnRefusal<GrantForm>(grantsPage, async (call, { body }) => {
  await createGrant(call, { kind: body.kind, role: body.role, name: body.name.trim(), stacks: body.stacks.trim() });
  return new Redirect("/grants");
});

export const grantRoutes: readonly Route[] = [
  page("/grants", "any-admin", (call, { query }) => grantsPage(call, query)),
  form("/grants", "any-admin", GRANT_FORM, grant),
  form<{ id: string }>("/grants/remove", "any-admin", object({ id: label }), async (call, { body }) => {
    await removeGrant(call, body.id);
    return new Redirect("/grants");
  }),
];
