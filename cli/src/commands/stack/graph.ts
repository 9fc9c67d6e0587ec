import { renderGraph } from "@purlin/automation";
import { checkOutputPath, writeUserFile, type OutputKind } from "@purlin/support/files";
import { defineCommand, flag, stackFlag } from "../../kit/index.js";
import { stackFor } from "../../kit/workspace.js";

const GRAPH: OutputKind = { isEarlierOutput: (start) => start.startsWith("strict digraph {") };

export const command = defineCommand({
  description: "With no file, it prints the graph.",
  args: "[FILE]",
  flags: {
    stack: stackFlag,
    all: flag.boolean("Draw which stacks read which, for every project in this folder and below"),
    ignoreParentEdges: flag.boolean("Leave out the edges to parents"),
    ignoreDependencyEdges: flag.boolean("Leave out the edges of dependencies"),
    dependencyEdgeColor: flag.string("The colour of dependency edges", { value: "COLOR" }),
    parentEdgeColor: flag.string("The colour of parent edges", { value: "COLOR" }),
    shortNodeName: flag.boolean("Label resources with their names instead of their URNs"),
    dotFragment: flag.string("DOT text to put at the top of the graph", { value: "TEXT" }),
  },
  examples: ["purlin stack graph stack.dot --short-node-name", "purlin stack graph stacks.dot --all --stack dev"],
  async run({ args: [file], flags }, context) {
    if (file !== undefined) checkOutputPath(context.cwd, file);
    const graph = flags.all
      ? await (await import("../../all/graph.js")).graphOfAll(flags, context)
      : renderGraph((await (await stackFor(context, flags)).read()).sealed().resources, flags);
    if (file === undefined) return context.print(graph.trimEnd());
    await writeUserFile(context, file, graph, GRAPH);
    context.print(`Wrote the graph to ${file}.`);
  },
});
