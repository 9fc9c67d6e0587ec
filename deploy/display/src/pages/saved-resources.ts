// A state is drawn as a run that changes nothing, so that it gets the tree and the graph of a run.
import { isProviderType, ROOT_STACK_TYPE, urnName, type Urn } from "@purlin/protocol/urn";
import type { ResourceState } from "@purlin/state/snapshot";
import { printableLine } from "../printable.js";
import { layOutGraph, NODE, type GraphLayout } from "../reports/graph-layout.js";
import { treeRows } from "../resource-tree.js";
import { RunRecord } from "../run-record.js";
import { cutToWidth } from "../width.js";
import { asResource } from "./stored-json.js";

export interface ResourceTreeRow {
  readonly urn: Urn;
  /** What to draw before the row, one for each level. */
  readonly guides: readonly string[];
  /** Absent for a parent that the state does not have. */
  readonly resource?: ResourceState;
}

export interface ResourceGraph extends Omit<GraphLayout, "nodes"> {
  readonly nodes: readonly (typeof NODE & { x: number; y: number; urn: Urn; name: string; type: string })[];
}

const GUIDES: Readonly<Record<string, string>> = { "│": "line", "├": "branch", "└": "last", " ": "gap" };
const WIDTHS = { name: 22, type: 27 };

export function isDefaultProvider({ type, urn }: Pick<ResourceState, "type" | "urn">): boolean {
  return isProviderType(type) && /^default(_|$)/.test(urnName(urn));
}

export class SavedResources {
  readonly all: readonly ResourceState[];
  readonly #record = new RunRecord({ kind: "update", dryRun: true, stack: "" });

  /** `resources` is the list in a checkpoint. */
  constructor(resources: readonly unknown[]) {
    this.all = resources.map(asResource);
    const live = new Set(this.all.filter((resource) => !resource.delete).map(({ urn }) => urn));
    for (const [id, resource] of this.all.entries()) {
      // An original that waits to be deleted shares the URN of its replacement.
      if (resource.delete && live.has(resource.urn)) continue;
      const { urn, type } = resource;
      const step = { id, urn, type, new: resource, logical: true, internal: isDefaultProvider(resource) };
      this.#record.add({ type: "step-done", step: { ...step, op: "same" } });
    }
  }

  get root(): ResourceState | undefined {
    return this.all.find(({ type, parent }) => type === ROOT_STACK_TYPE && !parent);
  }

  find(urn: string): ResourceState | undefined {
    return this.#record.find(urn as Urn)?.step.new;
  }

  tree(): ResourceTreeRow[] {
    return treeRows(this.#record, this.#record.changes).map(({ urn, branches, change }) => {
      const levels = branches.match(/.{3}/g) ?? [];
      return { urn, guides: levels.map((level) => GUIDES[level.charAt(0)]!), resource: change?.step.new };
    });
  }

  /** If not all fit, `focus` and its neighbours are drawn first. */
  graph(focus?: string): ResourceGraph {
    const focused = this.#record.changes.filter(({ urn }) => urn === focus);
    const layout = layOutGraph(this.#record, focused);
    const nodes = layout.nodes.map(({ change: { urn, name, type }, x, y }) => {
      const labels = {
        name: cutToWidth(printableLine(name), WIDTHS.name),
        type: cutToWidth(printableLine(type), WIDTHS.type),
      };
      return { ...NODE, ...labels, x, y, urn };
    });
    return { ...layout, nodes };
  }
}
