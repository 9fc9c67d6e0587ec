// Turns what a provider reports of a view into a step.
import type { View, ViewOp, ViewStep } from "@purlin/protocol/messages";
import { createUrn, splitUrn, urnName } from "@purlin/protocol/urn";
import type { ResourceState } from "@purlin/state/snapshot";
import { UserError } from "../error-codes.js";
import type { StepInfo, StepOp } from "../events.js";
import { readDetailedDiff } from "../providers/connection.js";
import type { StepDraft } from "../steps/execute.js";

const OPS: Readonly<Partial<Record<ViewOp, StepOp>>> = {
  same: "same",
  create: "create",
  update: "update",
  delete: "delete",
  replace: "replace",
  createReplacement: "create-replacement",
  deleteReplaced: "delete-replaced",
  read: "read",
  readReplacement: "read-replacement",
  refresh: "refresh",
  readDiscard: "discard",
  discardReplaced: "discard-replaced",
  removePendingReplace: "remove-pending-replace",
  import: "import",
  importReplacement: "import-replacement",
};

const REMOVALS: readonly ViewOp[] = [
  "delete",
  "deleteReplaced",
  "readDiscard",
  "discardReplaced",
  "removePendingReplace",
];

/** Views are known by these, since their owner's URN can change. */
export function isSameView(left: ResourceState, right: ResourceState): boolean {
  return left.type === right.type && urnName(left.urn) === urnName(right.urn);
}

function stateOf({ type, name, inputs, outputs }: View, owner: ResourceState): ResourceState {
  if (!type || !name || type.includes("::")) {
    throw new UserError("A view must have a type and a name.", { code: "provider/bad-view" });
  }
  const { stack, project } = splitUrn(owner.urn);
  const urn = createUrn(stack, project, owner.urn, type, name);
  return { urn, type, custom: false, inputs, outputs, parent: owner.urn, viewOf: owner.urn };
}

function refreshResultOf(op: ViewOp): StepInfo["refreshResult"] {
  if (REMOVALS.includes(op)) return "delete";
  return op === "same" ? "same" : "update";
}

/** `saved` are the owner's views before the call. In a refresh, a step's op tells what was found. */
export function draftOf(
  step: ViewStep,
  owner: ResourceState,
  saved: readonly ResourceState[],
  isRefresh: boolean,
): StepDraft {
  const op = OPS[step.op];
  if (!op) throw new UserError("A step of a view has no known op.", { code: "provider/bad-view" });
  const { type, name } = step;
  const subject = stateOf(
    step.new ?? step.old ?? { type, name, parentType: "", parentName: "", inputs: {}, outputs: {} },
    owner,
  );
  const known = saved.find((view) => isSameView(view, subject));
  const isRemoval = REMOVALS.includes(step.op);
  const old = known ?? (step.old && stateOf(step.old, owner));
  const next = step.new ? subject : (known ?? subject);
  return {
    op: isRefresh ? "refresh" : op,
    refreshResult: isRefresh ? refreshResultOf(step.op) : undefined,
    old: isRemoval ? (old ?? subject) : old,
    new: isRemoval ? undefined : next,
    diffs: step.diffs,
    replaceKeys: step.keys,
    detailedDiff: readDetailedDiff(step),
  };
}
