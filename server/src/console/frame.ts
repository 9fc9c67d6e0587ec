// A page in the console's frame, with the menu of what its caller may open.
import { hasRole, hasRoleSomewhere, type Caller } from "../access/rights.js";
import type { Call } from "../call.js";
import { formToken } from "../http/route.js";
import { template } from "./templates.js";

const anyone = (): boolean => true;
const anyAdmin = (caller: Caller): boolean => hasRoleSomewhere(caller, "admin");

const SECTIONS = [
  { label: "Stacks", href: "/", isFor: anyone },
  { label: "Search", href: "/search", isFor: anyone },
  { label: "Tokens", href: "/tokens", isFor: anyone },
  { label: "Members", href: "/members", isFor: (caller: Caller) => hasRole(caller, "admin") },
  { label: "Grants", href: "/grants", isFor: anyAdmin },
  { label: "Audit", href: "/audit", isFor: anyAdmin },
] as const;

export type Section = (typeof SECTIONS)[number]["label"];

export function framedPage(name: string, section: Section): (call: Call, view: object) => string {
  const render = template(name);
  return (call, view) => {
    const allowed = SECTIONS.filter(({ isFor }) => isFor(call.caller));
    const menu = allowed.map(({ label, href }) => ({ label, href, isCurrent: label === section }));
    return render(view, { menu, actor: call.caller.actor, csrf: formToken(call) });
  };
}
