// Globs over `ORG/PROJECT/STACK`. A pattern and a name both have two slashes, so no `*` can match across one.
import { Refusal } from "../refusal.js";

export const ORGANIZATION = "organization";
export const EVERY_STACK = "*/*/*";

const PART = /^[\w.*-]{1,100}$/;

/** `*` stands for any text. It takes linear time, which a regular expression would not. */
export function matchesGlob(glob: string, text: string): boolean {
  const [first = "", ...middle] = glob.split("*");
  const last = middle.pop();
  if (last === undefined) return text === first;
  if (!text.startsWith(first)) return false;
  let offset = first.length;
  for (const piece of middle) {
    const found = text.indexOf(piece, offset);
    if (found === -1) return false;
    offset = found + piece.length;
  }
  return text.length - last.length >= offset && text.endsWith(last);
}

/** There is only one, so a `*` in the first part stands for nothing else. */
function inOrganization(pattern: string): string {
  const [organization = "", ...rest] = pattern.split("/");
  return organization.includes("*") ? [ORGANIZATION, ...rest].join("/") : pattern;
}

/** Whether `pattern` matches the name `stacks`, or every name that the pattern `stacks` does. */
export function covers(pattern: string, stacks: string): boolean {
  return matchesGlob(pattern, inOrganization(stacks));
}

/** Gives three parts. `**`, or a `*` at the end, stands for those that are left out. */
export function parsePattern(text: string = EVERY_STACK): string {
  const parts = text.split("/");
  const open = parts.at(-1) === "*" ? parts.length - 1 : parts.indexOf("**");
  while (open !== -1 && parts.length < 3) parts.splice(open, 0, "*");
  if (parts.length !== 3 || !parts.every((part) => PART.test(part)) || !matchesGlob(parts[0]!, ORGANIZATION)) {
    throw new Refusal(
      400,
      `A pattern of stacks is ORG/PROJECT/STACK with * for any text, such as ${ORGANIZATION}/web/*.`,
    );
  }
  return parts.join("/").replace(/\*+/g, "*");
}

/** For `LIKE` with a backslash as its escape. It starts with plain text, so that an index can serve it. */
export function toLikePattern(pattern: string): string {
  return inOrganization(pattern).replaceAll("_", "\\_").replaceAll("*", "%");
}
