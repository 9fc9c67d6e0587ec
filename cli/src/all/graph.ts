import { Group, renderStackGraph, stackNodes } from "@purlin/automation/group";
import type { Context } from "../kit/context.js";
import { workspaceFor } from "../kit/workspace.js";
import { withStopSignals } from "../operation/signals.js";
import { refuseWithAll, sharedStackName } from "./flags.js";
import { oneQuestionAtATime } from "./perform.js";

type GraphFlags = Parameters<typeof renderStackGraph>[1] & { readonly stack?: string };

/** In Graphviz's language. */
export async function graphOfAll(flags: GraphFlags, context: Context): Promise<string> {
  refuseWithAll(flags, ["ignoreParentEdges", "ignoreDependencyEdges", "parentEdgeColor", "shortNodeName"]);
  const nodes = await Group.use(workspaceFor(oneQuestionAtATime(context)), sharedStackName(flags, context), (group) =>
    withStopSignals(context, (signals) => stackNodes(group, signals)),
  );
  for (const { name, failure } of nodes) {
    if (failure)
      context.warn(`${name} may read more stacks than the graph shows, because its preview failed: ${failure}`);
  }
  return renderStackGraph(nodes, flags);
}
