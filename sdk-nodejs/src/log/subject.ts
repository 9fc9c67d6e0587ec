import { stateOf } from "../output/output.js";
import type { Resource } from "../resource/resource.js";
import type { Task } from "../scope/work.js";

/** Gives the URN of the resource that a message is about. */
export function subjectOf(resource: Resource | undefined): ((task: Task) => Promise<string>) | undefined {
  if (!resource) return undefined;
  return async (task) => {
    task.waitFor("the resource that it is about", resource);
    const state = await stateOf(resource.urn);
    return state.known ? (state.value as string) : "";
  };
}
