// Places resources in columns, each to the right of what it depends on.
import { Graph, layout } from "@dagrejs/dagre";
import { ROOT_STACK_TYPE, type Urn } from "@purlin/protocol/urn";
import { parentOf, type ResourceChange, type RunRecord } from "../run-record.js";

export interface PlacedResource {
  readonly change: ResourceChange;
  readonly x: number;
  readonly y: number;
}

export interface GraphLayout {
  readonly width: number;
  readonly height: number;
  readonly nodes: readonly PlacedResource[];
  /** `path` is SVG path data. */
  readonly edges: readonly { readonly path: string; readonly isParent: boolean }[];
  /** How many resources did not fit. */
  readonly leftOut: number;
}

interface Link {
  readonly to: Urn;
  readonly isParent: boolean;
}

export const NODE = { width: 200, height: 44 };
const GAP = { x: 56, y: 12 };
const MARGIN = 4;
/** A larger drawing cannot be read. */
const MOST_NODES = 150;
const MOST_LINKS_THAT_PLACE = 3;

function linksOf(change: ResourceChange): Link[] {
  const dependencies = new Set((change.step.new ?? change.step.old)?.dependencies);
  const links = [...dependencies].map((to) => ({ to, isParent: false }));
  const parent = parentOf(change);
  return parent && !dependencies.has(parent) ? [...links, { to: parent, isParent: true }] : links;
}

/** What changes, in the report's order, then its neighbours, then the rest, as far as there is room. */
function choose(all: readonly ResourceChange[], changed: readonly ResourceChange[]): ResourceChange[] {
  const changedUrns = new Map(changed.map(({ urn }, index) => [urn, index]));
  const needed = new Set(changed.flatMap(linksOf).map(({ to }) => to));
  const rank = (change: ResourceChange): number => {
    const isNeighbour = needed.has(change.urn) || linksOf(change).some(({ to }) => changedUrns.has(to));
    return changedUrns.get(change.urn) ?? changed.length + (isNeighbour ? 0 : 1);
  };
  const ranked = all.map((change) => ({ change, rank: rank(change) })).sort((left, right) => left.rank - right.rank);
  return ranked.slice(0, MOST_NODES).map(({ change }) => change);
}

/** Laying out takes minutes where most resources depend on most others, so only the nearest links count. */
function placingLinks(chosen: readonly ResourceChange[]): [from: Urn, to: Urn][] {
  const direct = new Map(chosen.map((change) => [change.urn, linksOf(change).map(({ to }) => to)]));
  return [...direct].flatMap(([urn, targets]) => {
    const indirect = new Set(targets.flatMap((target) => direct.get(target) ?? []));
    for (const target of indirect) for (const further of direct.get(target) ?? []) indirect.add(further);
    const nearest = targets.filter((target) => direct.has(target) && !indirect.has(target));
    return nearest.slice(-MOST_LINKS_THAT_PLACE).map((target): [Urn, Urn] => [target, urn]);
  });
}

function place(chosen: readonly ResourceChange[]): Map<Urn, PlacedResource> {
  const graph = new Graph().setDefaultEdgeLabel(() => ({}));
  graph.setGraph({ rankdir: "LR", ranksep: GAP.x, nodesep: GAP.y, edgesep: 0, marginx: MARGIN, marginy: MARGIN });
  for (const { urn } of chosen) graph.setNode(urn, { ...NODE });
  for (const [from, to] of placingLinks(chosen)) graph.setEdge(from, to);
  if (chosen.length > 0) layout(graph);
  const placed = chosen.map((change): [Urn, PlacedResource] => {
    const centre = graph.node(change.urn) as { x: number; y: number };
    return [change.urn, { change, x: centre.x - NODE.width / 2, y: Math.round(centre.y - NODE.height / 2) }];
  });
  return new Map(placed);
}

function curve(from: PlacedResource, to: PlacedResource): string {
  const [startX, startY] = [from.x + NODE.width, from.y + NODE.height / 2];
  const [endX, endY] = [to.x, to.y + NODE.height / 2];
  const bend = GAP.x / 2;
  return `M${startX} ${startY}C${startX + bend} ${startY} ${endX - bend} ${endY} ${endX} ${endY}`;
}

export function layOutGraph(record: RunRecord, changed: readonly ResourceChange[]): GraphLayout {
  const all = record.changes.filter((change) => {
    return record.find(change.urn) === change && !change.step.internal && change.type !== ROOT_STACK_TYPE;
  });
  const placed = place(choose(all, changed));
  const nodes = [...placed.values()];
  const edges = nodes.flatMap((node) => {
    const links = linksOf(node.change).filter(({ to }) => placed.has(to));
    // A line to the parent would run behind the sibling that stands between them, which has one already.
    const followsSibling = links.some(({ to }) => parentOf(placed.get(to)!.change) === parentOf(node.change));
    const drawn = links.filter(({ isParent }) => !(isParent && followsSibling));
    return drawn.map(({ to, isParent }) => ({ path: curve(placed.get(to)!, node), isParent }));
  });
  return {
    width: Math.max(0, ...nodes.map(({ x }) => x)) + NODE.width + MARGIN,
    height: Math.max(0, ...nodes.map(({ y }) => y)) + NODE.height + MARGIN,
    nodes,
    edges,
    leftOut: all.length - nodes.length,
  };
}
