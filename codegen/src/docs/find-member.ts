import { type PackageMember } from "@purlin/schema";
import { didYouMean } from "@purlin/support";
import { UserError } from "../error-codes.js";
import type { Site } from "./site.js";

const MOST_LISTED = 10;

/** The best first: its token, its path in each language, and its bare name. */
function spellingsOf({ languages, model }: Site, member: PackageMember): string[][] {
  const paths = languages.map((names) => {
    const path = member.kind === "object" ? undefined : names.pathOf(member);
    return path ?? [...names.moduleOf(member).split("/").filter(Boolean), member.name];
  });
  const qualified = paths.flatMap((path) => [path.join("."), path.join("/"), [model.name, ...path].join(".")]);
  return [[member.token], qualified, [member.name]];
}

function matchesAmong(site: Site, members: readonly PackageMember[], wanted: string): PackageMember[] {
  const spellings = new Map(members.map((member) => [member, spellingsOf(site, member)]));
  for (const fold of [(name: string) => name, (name: string) => name.toLowerCase()]) {
    for (const rank of [0, 1, 2]) {
      const found = members.filter((member) => spellings.get(member)![rank]!.map(fold).includes(fold(wanted)));
      if (found.length > 0) return found;
    }
  }
  return [];
}

/** A resource or a function comes before a type of the same name. */
export function findMember(site: Site, wanted: string): PackageMember {
  const { model, pages } = site;
  const members = pages.flatMap(({ member }) => member ?? []);
  const others = [...model.objects, ...model.enums];
  const paged = matchesAmong(site, members, wanted);
  const [match, ...rivals] = paged.length > 0 ? paged : matchesAmong(site, others, wanted);
  if (!match) {
    const names = [...members, ...others].flatMap((member) => spellingsOf(site, member).flat());
    throw new UserError(`The package ${model.name} has no member "${wanted}".`, {
      code: "codegen/unknown-member",
      fix: didYouMean(wanted, names) ?? "Leave out the member to list them all.",
    });
  }
  if (rivals.length === 0) return match;
  const tokens = [match, ...rivals].map(({ token }) => token);
  throw new UserError(`"${wanted}" fits ${tokens.length} members of ${model.name}.`, {
    code: "codegen/unknown-member",
    fix: `Give its token, such as ${tokens.slice(0, MOST_LISTED).join(" or ")}.`,
  });
}
