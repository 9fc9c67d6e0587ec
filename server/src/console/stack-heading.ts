// What stands above every page of a stack.
import { printableLine } from "@purlin/display/pages";
import type { Call } from "../call.js";
import { describeUpdate, findUpdate } from "../stacks/history.js";
import { liveLock } from "../stacks/locks.js";
import type { Stack } from "../stacks/rows.js";
import { stackLink, withQuery } from "./links.js";
import { momentOf } from "./moments.js";
import { summarize } from "./update-summary.js";

const TABS = [
  { label: "Resources", path: "", hasVersions: true },
  { label: "Graph", path: "/graph", hasVersions: true },
  { label: "History", path: "/updates", hasVersions: false },
  { label: "Previews", path: "/previews", hasVersions: false },
] as const;

export type Tab = (typeof TABS)[number]["label"];

/** `version` is set if the page shows the state that an earlier update left. */
export async function stackHeading(call: Call, stack: Stack, tab: Tab, version?: string): Promise<object> {
  const { name, last_update: lastId } = stack;
  const last = lastId === null ? undefined : describeUpdate(await findUpdate(call, stack, lastId));
  const lock = liveLock(stack);
  const tabs = TABS.map(({ label, path, hasVersions }) => {
    const href = withQuery(`/${name}${path}`, hasVersions ? { version } : {});
    return { label, href, isCurrent: label === tab };
  });
  return {
    ...stackLink(name),
    tabs,
    version,
    last: last && summarize(name, last),
    lock: lock && { actor: printableLine(lock.actor), operation: lock.operation, since: momentOf(lock.since) },
  };
}
