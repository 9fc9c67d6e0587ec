import { renderGraph } from "@purlin/automation";
import { writeUserFile, type OutputKind } from "@purlin/support/files";
import { defineCommand, flag, stackFlag } from "../../kit/index.js";
import { stackFor } from "../../kit/workspace.js";

const GRAPH: OutputKind = { isEarlierOutput: (start) => start.startsWith("strict digraph {") };

export const command = defineCommand({
  args: "FILE",
  flags: {
    stack: stackFlag,
    ignoreParentEdges: flag.boolean("Leave out the edges to parents"),
    ignoreDependencyEdges: flag.boolean("Leave out the edges of dependencies"),
    dependencyEdgeColor: flag.string("The colour of dependency edges", { value: "COLOR" }),
    parentEdgeColor: flag.string("The colour of parent edges", { value: "COLOR" }),
    shortNodeName: flag.boolean("Label resources with their names instead of their URNs"),
    dotFragment: flag.string("DOT text to put at the top of the graph", { value: "TEXT" }),
  },
  examples: ["purlin stack graph stack.dot --short-node-name"],
  async run({ args: [file = ""], flags }, context) {
    const state = await (await stackFor(context, flags)).read();
    await writeUserFile(context, file, renderGraph(state.sealed().resources, flags), GRAPH);
    context.print(`Wrote the graph to ${file}.`);
  },
});
