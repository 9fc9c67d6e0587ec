import { didYouMean } from "@purlin/support";
import { UserError } from "../error-codes.js";
import type { StackPlace } from "./place.js";

const MOST_NAMED = 20;
/** After a login to a new backend, creating the stack again would deploy everything a second time. */
const ELSEWHERE =
  "If it is on another backend, log in to that one. From there, `purlin stack migrate` can move it here.";

/** `all` has the names of the project's stacks. */
export function noSuchStack(name: string, displayUrl: string, all: readonly string[], project?: string): UserError {
  const names = all.filter((other) => other !== name);
  const others = names.length > 0 && names.length <= MOST_NAMED ? ` The stacks are: ${names.join(", ")}.` : "";
  const create = `If it is new, create it with \`purlin stack init ${name}\`.${others}`;
  const place = project ? `${displayUrl}, for the project ${project}` : displayUrl;
  // The published Automation API recognises this error by the words "no stack named" and "found".
  return new UserError(`There is no stack named '${name}' to be found in ${place}.`, {
    code: "stack/not-found",
    fix: didYouMean(name, names) ?? `${create}\n${ELSEWHERE}`,
  });
}

export async function stackNotFound({ displayUrl, layout, ref }: StackPlace): Promise<UserError> {
  const names = (await layout.list({ project: ref.project })).map(({ name }) => name);
  return noSuchStack(ref.name, displayUrl, names, ref.project);
}

export function stackRenamed({ displayUrl, ref }: StackPlace, newName: string): UserError {
  return new UserError(`There is no stack named '${ref.name}' to be found in ${displayUrl}: it is now ${newName}.`, {
    code: "stack/not-found",
    fix: `The rename was interrupted. Finish it with \`purlin stack rename ${newName} --stack ${ref.fullName}\`.`,
  });
}
