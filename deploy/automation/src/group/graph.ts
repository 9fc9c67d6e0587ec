// Who reads whom in a group, and a Graphviz graph of it.
import { quoted, type GraphOptions } from "../stacks/graph.js";
import { Edges } from "./edges.js";
import type { Group, Member } from "./group.js";
import type { GroupOptions } from "./model.js";
import { Pass } from "./pass.js";
import { missingStacks } from "./prepare.js";
import type { StackNode } from "./stack-node.js";

/** Previews the programs, so that it is right before the first update too. A cycle is not refused. */
export async function stackNodes(
  group: Group,
  signals: Pick<GroupOptions["each"], "signal" | "killSignal"> = {},
): Promise<StackNode[]> {
  const each = { kind: "update", refresh: false, acceptMoves: false, ...signals } as const;
  const reads = new Edges<Member>();
  const plan = { dryRun: true, reads, settled: missingStacks(group, each), showing: "unseen" } as const;
  const { stacks } = await new Pass(group, { each }, plan).run();
  each.signal?.throwIfAborted();
  const nodes: StackNode[] = [];
  for (const { member, status, reason } of stacks) {
    const failure = status === "succeeded" ? undefined : (reason ?? "The preview failed.");
    const sources = [...reads.from(member), ...(failure ? await group.savedSourcesOf(member) : [])];
    const names = [...new Set(sources.map(({ name }) => name))].sort();
    nodes.push({ name: member.name, folder: member.folder, reads: names, ...(failure && { failure }) });
  }
  return nodes;
}

/** An arrow goes from a stack to one that reads it. */
export function renderStackGraph(
  nodes: readonly StackNode[],
  options: Pick<GraphOptions, "dotFragment" | "dependencyEdgeColor">,
): string {
  const colour = options.dependencyEdgeColor ? ` [color=${quoted(options.dependencyEdgeColor)}]` : "";
  const lines = [
    ...(options.dotFragment ? [options.dotFragment] : []),
    ...nodes.map(({ name }) => `${quoted(name)};`),
    ...nodes.flatMap(({ name, reads }) => reads.map((source) => `${quoted(source)} -> ${quoted(name)}${colour};`)),
  ];
  return `strict digraph {\n${lines.map((line) => `    ${line}\n`).join("")}}\n`;
}
