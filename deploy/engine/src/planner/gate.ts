// The one place that decides whether a resource may be deleted or forgotten.
import { isProvider, type ResourceState } from "@purlin/state/snapshot";
import { UserError } from "../error-codes.js";
import { unsupportedFeatureError } from "./features.js";

/**
 * Why a resource is to leave the state: the program dropped it or an earlier step replaced it (`delete`), it is about
 * to be replaced (`replace`, `delete-first`), what it depends on is (`make-way`), a refresh did not find it, or a state
 * migration has made it one with another resource of the same object (`merge`).
 */
export type Occasion = "delete" | "replace" | "delete-first" | "make-way" | "vanished" | "merge";

export type Safeguards = Pick<ResourceState, "protect" | "retainOnDelete" | "resourceHooks">;

/** A removal as a preview showed it. */
export interface Shown {
  readonly occasion: Occasion;
  readonly destroys: boolean;
}

export interface Evidence {
  readonly occasion: Occasion;
  /** What the program now says of the resource, if it has it. */
  readonly declared?: Safeguards;
  /** Part of the program may not have run, so that the resource's absence from it proves nothing. */
  readonly mayBeUnseen?: boolean;
  /** Why the program's host cannot vouch that it ran the whole, current program. */
  readonly doubt?: UserError;
  /** Why the update is bound to fail, so that what is deleted now would not be made again. */
  readonly foreseenFailure?: string;
  readonly excluded?: boolean;
  /** An error for an `--exclude` that matches nothing. */
  readonly idleExclude?: UserError;
  /** What the preview that a person approved showed for this object. Absent when nobody was asked. */
  readonly approved?: readonly Shown[];
  /** The object of its `deletedWith` resource is being destroyed. */
  readonly containerGoes?: boolean;
  /** A resource that stays has the same object. */
  readonly heldByAnother?: boolean;
  /** A resource that stays may have the same object, and nothing can tell. */
  readonly maybeHeldBy?: ResourceState;
  /** Its provider no longer finds the object. */
  readonly absent?: boolean;
}

export type Verdict =
  | { readonly action: "delete" }
  /** It leaves the state once its container has been deleted. */
  | { readonly action: "follow-container" }
  /** It leaves the state, and the object stays. */
  | { readonly action: "retain" }
  /** It leaves the state, and there is nothing of ours to delete. */
  | { readonly action: "forget" }
  /** It stays in the state for a later run. */
  | { readonly action: "postpone" }
  | { readonly action: "refuse"; readonly error: UserError };

export const PROTECTED = "engine/protected";

export function judgeRemoval(state: ResourceState, evidence: Evidence): Verdict {
  const error = unsupportedFeatureError([state]);
  if (error) return { action: "refuse", error };
  if (state.pendingReplacement && evidence.occasion === "delete" && !evidence.mayBeUnseen) return { action: "forget" };
  if (evidence.mayBeUnseen && !state.delete) return { action: "postpone" };

  const verdict = fateOfObject(state, evidence);
  const objection =
    brokenSafeguard(state, evidence) ?? missingApproval(state, evidence, verdict) ?? boundToFail(evidence, verdict);
  return objection ? { action: "refuse", error: objection } : verdict;
}

/** For a dependent that is not deleted, but whose object may be inside one that is. */
export function objectionForOccupant(
  state: ResourceState,
  { declared, isSelected }: { declared: Safeguards | undefined; isSelected: boolean },
): UserError | undefined {
  const risk = "may be inside an object that is deleted before it is replaced, and would go with it";
  if (state.protect || declared?.protect) {
    return new UserError(`The resource ${state.urn} is protected. It ${risk}.`, {
      code: PROTECTED,
      fix: "Take `protect` off it for this replacement, in an update of its own.",
    });
  }
  if (isSelected) return undefined;
  return new UserError(`The resource ${state.urn} is left out of this update. It ${risk}.`, {
    code: "engine/untargeted-delete",
    fix: "Target or exclude both resources. --target-dependents does that.",
  });
}

/** Whether the resource stands for something outside that the stack manages. */
export function ownsObject(state: ResourceState): boolean {
  return state.custom && !isProvider(state) && !state.external && !state.viewOf;
}

export function destroys({ action }: Verdict): boolean {
  return action === "delete" || action === "follow-container";
}

function fateOfObject(state: ResourceState, evidence: Evidence): Verdict {
  if (state.external || state.viewOf || evidence.occasion === "vanished") return { action: "forget" };
  if (evidence.occasion === "merge") return { action: "retain" };
  if (state.retainOnDelete || evidence.declared?.retainOnDelete) return { action: "retain" };
  if (evidence.heldByAnother) return { action: "retain" };
  if (evidence.containerGoes) return { action: "follow-container" };
  if (evidence.maybeHeldBy) return { action: "refuse", error: maybeSharedError(state, evidence.maybeHeldBy) };
  return { action: evidence.absent ? "forget" : "delete" };
}

function brokenSafeguard(state: ResourceState, evidence: Evidence): UserError | undefined {
  const { occasion, declared, excluded, idleExclude, doubt } = evidence;
  // The successor of a merged resource has its safeguards.
  if (occasion === "vanished" || occasion === "merge") return undefined;
  if (idleExclude) return idleExclude;
  if (doubt && ownsObject(state) && !state.delete) return doubt;
  if (excluded && occasion === "make-way" && !state.delete) return excludedError(state);

  // Taking `protect` off allows a replacement in the same update. Putting it on counts at once.
  const isOwnReplacement = occasion === "replace" || occasion === "delete-first";
  const isProtected = declared?.protect || (state.protect && !isOwnReplacement);
  return isProtected && !state.delete ? protectedError(state, occasion) : undefined;
}

function missingApproval(state: ResourceState, evidence: Evidence, verdict: Verdict): UserError | undefined {
  const { approved, occasion } = evidence;
  if (!approved || !ownsObject(state)) return undefined;
  const covers = (shown: Shown): boolean =>
    (shown.destroys || !destroys(verdict)) && (state.delete || ALLOWS[shown.occasion].includes(occasion));
  if (approved.some(covers)) return undefined;
  return new UserError(`The resource would be ${FATES[occasion]}, which the approved preview did not show.`, {
    code: "engine/not-approved",
    fix: "The program, its config or the object has changed since. Look at a new preview.",
  });
}

function boundToFail({ foreseenFailure }: Evidence, verdict: Verdict): UserError | undefined {
  if (foreseenFailure === undefined || !destroys(verdict)) return undefined;
  const problem = "Nothing is deleted ahead of this replacement, because a preview of the update fails:";
  return new UserError(`${problem}\n${foreseenFailure}`, {
    code: "engine/preview-failed",
    fix: "Mend that first. If only a preview fails so, delete the resource with `purlin destroy --target` and update again.",
  });
}

/** A preview assumes the worst of what it does not know, so the update may do less than was shown. */
const ALLOWS: Readonly<Record<Occasion, readonly Occasion[]>> = {
  delete: ["delete", "replace", "delete-first", "make-way", "vanished"],
  "delete-first": ["replace", "delete-first", "make-way", "vanished"],
  "make-way": ["replace", "delete-first", "make-way", "vanished"],
  replace: ["replace", "make-way", "vanished"],
  vanished: ["vanished"],
  merge: ["merge"],
};

const FATES: Readonly<Record<Occasion, string>> = {
  delete: "deleted",
  replace: "replaced",
  "delete-first": "deleted and then replaced",
  "make-way": "deleted to make way for the replacement of what it depends on",
  vanished: "dropped from the state",
  merge: "merged into another by a state migration",
};

function quotedUrn({ urn }: ResourceState): string {
  return `'${urn.replaceAll("'", String.raw`'\''`)}'`;
}

function maybeSharedError(state: ResourceState, other: ResourceState): UserError {
  const isReplacement = other.urn === state.urn;
  const holder = isReplacement ? "its replacement" : other.urn;
  const problem = `The object "${state.id}" is not deleted: ${holder} may have the same one, and the provider cannot tell.`;
  const forReplacement =
    "Give the resource `deleteBeforeReplace: true` and update again, which deletes both and makes it anew. " +
    "To delete nothing, update once with `retainOnDelete`.";
  const forRename =
    `If it is one object, run \`purlin state delete ${quotedUrn(state)}\`. ` +
    "If they are two, delete the old one by hand first. An alias avoids this next time.";
  return new UserError(`${problem} Both stay in the state.`, {
    code: "engine/shared-object",
    fix: isReplacement ? forReplacement : forRename,
  });
}

function protectedError(state: ResourceState, occasion: Occasion): UserError {
  const quoted = quotedUrn(state);
  const fate = FATES[occasion === "delete-first" ? "replace" : occasion];
  const keep = occasion === "delete" ? "If it should stay, see that the program declares it. " : "";
  return new UserError(`The resource ${state.urn} is protected, so it cannot be ${fate}.`, {
    code: PROTECTED,
    fix: state.protect
      ? `${keep}To let it go, take \`protect\` off it in the program and run \`purlin up\`, or run: purlin state unprotect ${quoted}`
      : "The program has just given it `protect`. Undo the other change, or add the option in a later update.",
  });
}

function excludedError(state: ResourceState): UserError {
  return new UserError(`The resource ${state.urn} is left out of this update, so it cannot be ${FATES["make-way"]}.`, {
    code: "engine/excluded-delete",
    fix: "Leave out both resources, or neither.",
  });
}
