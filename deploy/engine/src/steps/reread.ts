import type { ResourceState } from "@purlin/state/snapshot";
import { messageOf } from "@purlin/support";
import { UserError } from "../error-codes.js";
import { closure, type Entry } from "../planner/graph.js";
import { isUnchanged } from "../planner/unchanged.js";
import type { Manager } from "../providers/manager.js";
import { TerraformProvider } from "../providers/terraform/provider.js";
import { Halt } from "../run/control.js";
import { ask, type Run } from "../run/run.js";
import { withResult } from "./apply.js";

/**
 * A Terraform provider plans from the state that it is handed, and counts on that being fresh. Nor can it tell that
 * its settings, variables or files now point at another server. So its resource is read first, by today's provider.
 * Resolves with whether the object is gone. The entry stays until another is made, in case the settings were wrong.
 */
export async function rereadFindsGone(run: Run, manager: Manager, entry: Entry, goal: ResourceState): Promise<boolean> {
  const old = entry.state;
  if (!(manager instanceof TerraformProvider) || run.options.refresh === false) return false;
  if (!old.custom || !(await manager.isUsable())) return false;

  const { urn, type, additionalSecretOutputs } = goal;
  const subject = { ...old, urn, type, additionalSecretOutputs };
  try {
    const found = await ask(run, () => manager.read(subject, old));
    if (!found?.id) return true;
    const { id, outputs } = withResult(run, subject, found);
    const state = { ...old, id, outputs };
    if (!isUnchanged(old, state)) await run.ledger.edit(entry, state);
    return false;
  } catch (cause) {
    if (cause instanceof Halt) throw cause;
    // What was left half made may not be readable, and its next step mends that.
    if (old.initErrors) return false;
    throw new UserError(`The resource could not be read: ${messageOf(cause)}`, {
      code: "provider/read-failed",
      fix: "To plan from the saved state alone, pass --refresh=false.",
      cause,
    });
  }
}

/** Whether this run has changed something that the resource depends on, at any remove. */
export function hasChangedUpstream(run: Run, entry: Entry): boolean {
  const { graph } = run.ledger;
  const hasChanged = (each: Entry): boolean => {
    const heir = run.registrations.heirOf(each);
    const step = heir && run.registrations.resultOf(heir)?.step;
    return each.base.custom && step !== undefined && step.op !== "same";
  };
  const upstream = closure(graph.dependenciesOf(entry), (each) => graph.dependenciesOf(each));
  return [...upstream].some(hasChanged);
}
