// What is known of a group before any of its stacks runs.
import { mapConcurrently } from "@purlin/state";
import { stackReferencesIn } from "@purlin/state/snapshot";
import { UserError } from "../error-codes.js";
import { requireNoReaders } from "../operations/readers.js";
import { Edges } from "./edges.js";
import type { Group, Member } from "./group.js";
import type { SharedOptions, StackRun } from "./model.js";
import { cycleError, failedRun } from "./pass.js";

const STATES_AT_ONCE = 8;

/** A config file with no stack may be a sign of the wrong backend, where everything would be made a second time. */
export function missingStacks({ members }: Group, { kind }: SharedOptions): Map<Member, StackRun> {
  const describe = (member: Member): StackRun => {
    const { name } = member.session.ref;
    const problem = `The project has a config file for the stack '${name}', but the backend has no such stack.`;
    const fix = `Run \`purlin stack init ${name}\` in ${member.folder}.`;
    const failure = failedRun(member, new UserError(problem, { code: "stack/not-found", fix }));
    return kind === "update"
      ? failure
      : { member, name: member.name, reads: [], status: "succeeded", reason: "There is no such stack." };
  };
  return new Map(members.filter(({ exists }) => !exists).map((member) => [member, describe(member)]));
}

/** Who reads whom, as the states have it. */
async function savedReads(group: Group, mustKnow: boolean): Promise<Edges<Member>> {
  const members = group.members.filter(({ exists }) => exists);
  const sources = await mapConcurrently(members, (member) => group.savedSourcesOf(member, mustKnow), STATES_AT_ONCE);
  return new Edges(members.flatMap((member, index) => sources[index]!.map((source) => [member, source] as const)));
}

/** An update goes by the programs, which may have turned a reference round since the states were saved. */
export async function readsAtStart(group: Group, { kind, ignoreReaders }: SharedOptions): Promise<Edges<Member>> {
  const reads = new Edges<Member>();
  if (kind === "update") return reads;
  const saved = await savedReads(group, kind === "destroy" && !ignoreReaders);
  for (const [reader, source] of saved.pairs()) {
    const cycle = reads.cycleThrough(reader, source);
    if (!cycle) reads.add(reader, source);
    else if (!ignoreReaders) {
      throw cycleError(
        cycle,
        kind === "destroy" ? "Pass --ignore-readers to destroy them anyway." : "Refresh them one at a time.",
      );
    }
  }
  return reads;
}

function fullNamesNear(member: Member, others: readonly Member[]): string[] {
  return others.filter(({ backendKey }) => backendKey === member.backendKey).map(({ session }) => session.ref.fullName);
}

/** Before anything is destroyed, so that a refusal does not leave half of the group standing. */
export async function requireNoOutsideReaders(
  { members }: Group,
  { kind, ignoreReaders }: SharedOptions,
): Promise<void> {
  if (kind !== "destroy" || ignoreReaders) return;
  for (const member of members.filter(({ exists }) => exists)) {
    await requireNoReaders(member.session, { goneReaders: fullNamesNear(member, members) });
  }
}

/** The stacks that the preview of a destroy has left with no references. One that keeps resources may keep some. */
export function goneReadersOf(member: Member, finished: ReadonlyMap<Member, StackRun>): string[] {
  const gone = [...finished.values()].filter(
    ({ result }) => result && stackReferencesIn(result.snapshot.resources).length === 0,
  );
  return fullNamesNear(
    member,
    gone.map((stack) => stack.member),
  );
}
