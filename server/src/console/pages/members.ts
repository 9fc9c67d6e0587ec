import type { Grant, Member } from "@purlin/state/service-api";
import { listGrants } from "../../access/grants.js";
import { listMembers, putMember, removeMember } from "../../access/members.js";
import type { Call } from "../../call.js";
import { Redirect, type Route, type TextQuery } from "../../http/route.js";
import { label, object } from "../../http/schemas.js";
import { framedPage } from "../frame.js";
import { momentOf } from "../moments.js";
import { backOnRefusal, form, page, type Refused } from "../page-routes.js";
import { slicePage } from "../paging.js";

const render = framedPage("members", "Members");

/** What it leaves out stays as it is. */
interface MemberForm {
  readonly name: string;
  /** With commas between. */
  readonly groups?: string;
  readonly disabled?: "true" | "false";
}

const MEMBER_FORM = object(
  { name: label },
  { groups: { type: "string", pattern: "^\\P{Cc}{0,1000}$" }, disabled: { enum: ["true", "false"] } },
);

function grantsOf({ name, groups, providerGroups }: Member, grants: readonly Grant[]): object[] {
  const allGroups = [...groups, ...providerGroups];
  const held = grants.filter((grant) =>
    grant.kind === "member" ? grant.name === name : allGroups.includes(grant.name),
  );
  return held.map((grant) => ({ ...grant, group: grant.kind === "group" && grant.name }));
}

async function membersPage(
  call: Call,
  query: TextQuery,
  { problem, typed }: Refused<MemberForm> = {},
): Promise<string> {
  const { items, pager } = slicePage(await listMembers(call), { path: "/members", query });
  const grants = await listGrants(call);
  const members = items.map((member) => ({
    ...member,
    groups: member.groups.join(", "),
    providerGroups: member.providerGroups.join(", "),
    grants: grantsOf(member, grants),
    lastSignIn: momentOf(member.lastSignIn),
    isCaller: member.name === call.caller.member,
  }));
  return render(call, { members, pager, problem, typed });
}

const save = backOnRefusal<MemberForm>(membersPage, async (call, { body }) => {
  const groups = body.groups?.split(",").flatMap((group) => group.trim() || []);
  await putMember(call, body.name.trim(), { groups, disabled: body.disabled && body.disabled === "true" });
  return new Redirect("/members");
});

export const memberRoutes: readonly Route[] = [
  page("/members", "server-admin", (call, { query }) => membersPage(call, query)),
  form("/members", "server-admin", MEMBER_FORM, save),
  form<{ name: string }>("/members/remove", "server-admin", object({ name: label }), async (call, { body }) => {
    await removeMember(call, body.name);
    return new Redirect("/members");
  }),
];
