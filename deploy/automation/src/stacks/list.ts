import { mapConcurrently, type StackRef } from "@purlin/state";
import { errorCode, isUserError } from "@purlin/support";
import type { StackSummary } from "../api/results.js";
import type { StackSession, Workspace } from "../workspace/index.js";

export type { StackSummary };

export interface ListFilter {
  /** The stacks of every project. By default, those of the workspace's own. */
  readonly all?: boolean;
  readonly organization?: string;
  readonly project?: string;
  /** `NAME` or `NAME=VALUE`. */
  readonly tag?: string;
  /** Give full names also to the stacks of the workspace's project. */
  readonly qualified?: boolean;
}

const STACKS_READ_AT_ONCE = 16;

/** One damaged stack must not hide the others. */
function reportDamage({ workspace }: StackSession, error: unknown): void {
  if (!isUserError(error)) throw error;
  workspace.context.notice?.(error.message);
}

async function hasTag(session: StackSession, filter: string): Promise<boolean> {
  try {
    const tags = Object.entries(await session.stored.tags());
    return tags.some(([name, value]) => filter === name || filter === `${name}=${value}`);
  } catch (error) {
    // A script must not take an outage for an answer.
    if (errorCode(error)?.startsWith("backend/")) throw error;
    reportDamage(session, error);
    return false;
  }
}

/** Nothing, if the stack turns out not to exist. */
async function describeState(session: StackSession): Promise<Omit<StackSummary, "name" | "current"> | undefined> {
  let updateInProgress = false;
  try {
    updateInProgress = await session.stored.isLocked();
    const { updatedAt, resourceCount } = session.stored.listed ?? (await session.stored.read());
    return { updateInProgress, lastUpdate: updatedAt?.toISOString(), resourceCount: updatedAt && resourceCount };
  } catch (error) {
    if (errorCode(error) === "stack/not-found") return undefined;
    reportDamage(session, error);
    return { updateInProgress };
  }
}

export async function listStacks(workspace: Workspace, filter: ListFilter = {}): Promise<StackSummary[]> {
  const project = filter.project ?? (filter.all ? undefined : workspace.project.name);
  const backend = await workspace.backend();
  const refs = await backend.listStacks({ organization: filter.organization, project });
  const current = await workspace.currentStack();
  const summarize = async (ref: StackRef): Promise<StackSummary | undefined> => {
    const session = await workspace.session(ref);
    if (filter.tag && !(await hasTag(session, filter.tag))) return undefined;
    const isNearby = session.isLocal && ref.organization === backend.defaultOrganization;
    const name = isNearby && !filter.qualified ? ref.name : ref.fullName;
    const { link } = session.stored;
    const state = await describeState(session);
    return state && { name, current: ref.fullName === current?.fullName, ...state, ...(link && { url: link }) };
  };
  const summaries = await mapConcurrently(refs, summarize, STACKS_READ_AT_ONCE);
  return summaries.filter((summary) => summary !== undefined);
}
