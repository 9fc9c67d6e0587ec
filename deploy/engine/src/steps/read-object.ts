import type { ResourceState } from "@purlin/state/snapshot";
import type { Reading } from "../planner/same-object.js";
import type { Run } from "../run/run.js";

/** Never rejects: a provider that cannot read must not keep its resources from being deleted. */
export async function readObject(run: Run, state: ResourceState): Promise<Reading> {
  try {
    const provider = await run.providers.get(state.provider);
    const found = await provider.read(state, state);
    return found?.id ? found.outputs : "absent";
  } catch {
    return "unreadable";
  }
}
