import { describeType } from "../describe-type.js";
import type { Type } from "../model.js";

/** Whether every value of `from` is a value of `to`. Named types are equal by token, and compared by themselves. */
export function isAssignable(from: Type, to: Type): boolean {
  if (to.kind === "any") return true;
  if (from.kind === "union") return from.members.every((member) => isAssignable(member, to));
  if (to.kind === "union") return to.members.some((member) => isAssignable(from, member));
  if (from.kind === "array" || from.kind === "map")
    return to.kind === from.kind && isAssignable(from.element, to.element);
  if (from.kind === to.kind) return describeType(from) === describeType(to);
  let kind = from.kind === "enum" ? from.target.primitive : from.kind;
  if (from.kind === "dangling") kind = from.primitive ?? kind;
  const wanted = to.kind === "dangling" ? (to.primitive ?? kind) : to.kind;
  return kind === wanted || (kind === "integer" && wanted === "number") || (kind === "archive" && wanted === "asset");
}

/** Whether some level of `after` refuses the Outputs that the same level of `before` took. */
export function refusesOutputs(before: Type, after: Type): boolean {
  if (after.plain && !before.plain) return true;
  return "element" in before && "element" in after && refusesOutputs(before.element, after.element);
}
