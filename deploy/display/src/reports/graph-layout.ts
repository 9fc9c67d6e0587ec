// Places resources in columns, each to the right of what it depends on.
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

function linksOf(change: ResourceChange): Link[] {
  const dependencies = new Set((change.step.new ?? change.step.old)?.dependencies);
  const links = [...dependencies].map((to) => ({ to, isParent: false }));
  const parent = parentOf(change);
  return parent && !dependencies.has(parent) ? [...links, { to: parent, isParent: true }] : links;
}

/** What changes, then its neighbours, then the rest, as far as there is room. */
function choose(all: readonly ResourceChange[], changed: readonly ResourceChange[]): ResourceChange[] {
  const changedUrns = new Set(changed.map(({ urn }) => urn));
  const needed = new Set(changed.flatMap(linksOf).map(({ to }) => to));
  const rank = (change: ResourceChange): number => {
    if (changedUrns.has(change.urn)) return 0;
    return needed.has(change.urn) || linksOf(change).some(({ to }) => changedUrns.has(to)) ? 1 : 2;
  };
  const ranked = all.map((change) => ({ change, rank: rank(change) })).sort((left, right) => left.rank - right.rank);
  return ranked.slice(0, MOST_NODES).map(({ change }) => change);
}

function intoColumns(chosen: readonly ResourceChange[]): ResourceChange[][] {
  const waiting = new Map(chosen.map((change) => [change.urn, change]));
  const columns: ResourceChange[][] = [];
  while (waiting.size > 0) {
    const ready = [...waiting.values()].filter((change) => linksOf(change).every(({ to }) => !waiting.has(to)));
    // Old and new dependencies together can form a cycle.
    const column = ready.length > 0 ? ready : [...waiting.values()];
    for (const { urn } of column) waiting.delete(urn);
    columns.push(column);
  }
  return columns;
}

/** Puts each resource as near as it can to the mean height of what it depends on, so that few edges cross. */
function place(columns: readonly ResourceChange[][]): Map<Urn, PlacedResource> {
  const placed = new Map<Urn, PlacedResource>();
  columns.forEach((column, index) => {
    const wishes = column.map((change) => {
      const heights = linksOf(change).flatMap(({ to }) => placed.get(to)?.y ?? []);
      return { change, y: heights.reduce((sum, y) => sum + y, 0) / Math.max(1, heights.length) };
    });
    let firstFree = MARGIN;
    for (const wish of wishes.sort((left, right) => left.y - right.y)) {
      const y = Math.max(firstFree, Math.round(wish.y));
      placed.set(wish.change.urn, { change: wish.change, x: MARGIN + index * (NODE.width + GAP.x), y });
      firstFree = y + NODE.height + GAP.y;
    }
  });
  return placed;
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
  const placed = place(intoColumns(choose(all, changed)));
  const nodes = [...placed.values()];
  const edges = nodes.flatMap((node) => {
    const links = linksOf(node.change).filter(({ to }) => placed.has(to));
    return links.map(({ to, isParent }) => ({ path: curve(placed.get(to)!, node), isParent }));
  });
  return {
    width: Math.max(0, ...nodes.map(({ x }) => x)) + NODE.width + MARGIN,
    height: Math.max(0, ...nodes.map(({ y }) => y)) + NODE.height + MARGIN,
    nodes,
    edges,
    leftOut: all.length - nodes.length,
  };
}
