import { ROLES, type GrantRequest } from "@purlin/state/service-api";
import { createGrant, listGrants, removeGrant } from "../../access/grants.js";
import { hasRole } from "../../access/rights.js";
import { listTrusts } from "../../access/trusts.js";
import { Redirect, type Route } from "../../http/route.js";
import { label, object, role } from "../../http/schemas.js";
import { framedPage } from "../frame.js";
import { form, page } from "../page-routes.js";
import { slicePage } from "../paging.js";

/** The stacks must be given, so that a field left empty grants nothing. */
const GRANT_FORM = object({ kind: { enum: ["member", "group"] }, name: label, role, stacks: label });

const render = framedPage("grants", "Grants");

export const grantRoutes: readonly Route[] = [
  page("/grants", "any-admin", async (call, { query }) => {
    const place = { path: "/grants", query };
    const trusts = hasRole(call.caller, "admin") ? await listTrusts(call) : [];
    return render(call, {
      grants: slicePage(await listGrants(call), place),
      trusts: slicePage(trusts, place, { field: "trusts" }),
      roles: ROLES,
    });
  }),
  form<Required<GrantRequest>>("/grants", "any-admin", GRANT_FORM, async (call, { body }) => {
    await createGrant(call, { kind: body.kind, role: body.role, name: body.name.trim(), stacks: body.stacks.trim() });
    return new Redirect("/grants");
  }),
  form<{ id: string }>("/grants/remove", "any-admin", object({ id: label }), async (call, { body }) => {
    await removeGrant(call, body.id);
    return new Redirect("/grants");
  }),
];
