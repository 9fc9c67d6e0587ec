// Previews or changes all the stacks of a group.
import { errorCode } from "@purlin/support";
import type { OperationOptions } from "../operations/index.js";
import { Edges } from "./edges.js";
import type { Group, Member } from "./group.js";
import { withLocks } from "./locks.js";
import type { ChangeOptions, GroupOptions, GroupResult, StackRun } from "./model.js";
import { Pass, type PassPlan } from "./pass.js";
import { goneReadersOf, missingStacks, readsAtStart, requireNoOutsideReaders } from "./prepare.js";

type Runs = ReadonlyMap<Member, StackRun>;

const ONLY_FOR_ORDER = { refresh: false, policyPacks: [], policyPackConfigs: [] } as const;

function byMember(stacks: readonly StackRun[]): Map<Member, StackRun> {
  return new Map(stacks.map((stack) => [stack.member, stack]));
}

/** Throws for a cycle. */
async function previewPass(
  group: Group,
  options: GroupOptions,
  plan: Omit<PassPlan, "dryRun">,
  more: Partial<OperationOptions> = {},
): Promise<GroupResult> {
  const optionsFor: PassPlan["optionsFor"] = (member, finished) => ({
    ...more,
    goneReaders: options.each.kind === "destroy" ? goneReadersOf(member, finished) : undefined,
  });
  const pass = new Pass(group, options, { ...plan, dryRun: true, optionsFor });
  const result = await pass.run();
  if (pass.cycle) throw pass.cycle;
  return result;
}

/** Rejects only if the group as a whole is refused. */
export async function previewGroup(group: Group, options: GroupOptions): Promise<GroupResult> {
  const reads = await readsAtStart(group, options.each);
  await requireNoOutsideReaders(group, options.each);
  return previewPass(group, options, { reads, settled: missingStacks(group, options.each), showing: "last" });
}

/** What a stack's real run takes from its preview. */
function fromPreview(stack: StackRun | undefined, { approve, skipPreview }: ChangeOptions): Partial<OperationOptions> {
  if (stack?.status !== "succeeded" || !stack.result) return {};
  const { preview, settledMoves, nameSeed } = stack.result;
  // A preview on outputs that are known by now assumed the worst of them.
  const isCurrent = !stack.isProvisional && !skipPreview;
  return { settledMoves, nameSeed, approved: approve && preview, foresee: isCurrent ? async () => preview : undefined };
}

/** It stopped only because it came to a removal that had not been approved, or its preview came too early. */
function deservesAnotherRound(
  { member, status, result, isProvisional }: StackRun,
  reads: Edges<Member>,
  runs: Runs,
): boolean {
  if (status !== "failed") return false;
  if (isProvisional) return reads.from(member).every((source) => runs.get(source)?.status === "succeeded");
  const errors = result?.errors ?? [];
  return errors.length > 0 && errors.every((error) => errorCode(error) === "engine/not-approved");
}

async function changeInRounds(
  group: Group,
  options: ChangeOptions,
  reads: Edges<Member>,
  before: Runs,
): Promise<GroupResult> {
  const { each, approve, skipPreview } = options;
  for (let settled = before, isFirst = true; ; isFirst = false) {
    let previews: Runs = new Map();
    if (skipPreview && each.kind === "update") {
      previews = byMember(
        (await previewPass(group, options, { reads, settled, showing: "unseen" }, ONLY_FOR_ORDER)).stacks,
      );
    } else if (!skipPreview) {
      const plan = { reads, settled, showing: "before-changes" } as const;
      const preview = await previewPass(group, options, plan, { precedesChanges: approve !== undefined });
      const isReady = ({ member, status }: StackRun): boolean => status === "succeeded" && !settled.has(member);
      if (!preview.stacks.some(isReady) || each.signal?.aborted) return preview;
      await approve?.(preview, isFirst);
      previews = byMember(preview.stacks);
      settled = byMember(preview.stacks.filter((stack) => !isReady(stack)));
    }

    const optionsFor = (member: Member): Partial<OperationOptions> => fromPreview(previews.get(member), options);
    const result = await new Pass(group, options, { dryRun: false, reads, settled, showing: "last", optionsFor }).run();
    const runs = byMember(result.stacks);
    const again = result.stacks.filter((stack) => deservesAnotherRound(stack, reads, runs));
    if (again.length === 0 || each.signal?.aborted) return result;
    settled = byMember(result.stacks.filter((stack) => stack.status !== "skipped" && !again.includes(stack)));
  }
}

/** Previews, asks, and makes the changes. Rejects only if the group as a whole is refused. */
export function changeGroup(group: Group, options: ChangeOptions): Promise<GroupResult> {
  const { each } = options;
  const existing = group.members.filter(({ exists }) => exists);
  return withLocks(existing, each, async (unlocked) => {
    const reads = await readsAtStart(group, each);
    await requireNoOutsideReaders(group, each);
    return changeInRounds(group, options, reads, new Map([...missingStacks(group, each), ...unlocked]));
  });
}
