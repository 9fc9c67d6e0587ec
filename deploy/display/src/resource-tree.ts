import { ROOT_STACK_TYPE, rootStackUrn, splitUrn, type Urn, urnName, urnType } from "@purlin/protocol/urn";
import { parentOf, type ResourceChange, type RunRecord } from "./run-record.js";

export interface TreeRow {
  /** The branches before the row, such as `│  └─ `. */
  readonly branches: string;
  readonly urn: Urn;
  readonly type: string;
  readonly name: string;
  /** Absent for a resource that is there only as an ancestor. */
  readonly change?: ResourceChange;
}

interface TreeNode {
  readonly urn: Urn;
  change?: ResourceChange;
  readonly children: TreeNode[];
}

const DEEPEST_INDENT = 12 * "│  ".length;

/** In a destroy, a parent's step comes after its children's. Until then it hangs from the stack. */
function parentUrn(record: RunRecord, urn: Urn, change = record.find(urn)): Urn | undefined {
  if (change) return parentOf(change);
  const { stack, project } = splitUrn(urn);
  return urnType(urn) === ROOT_STACK_TYPE ? undefined : rootStackUrn(stack, project);
}

function buildForest(record: RunRecord, changes: readonly ResourceChange[]): TreeNode[] {
  const roots: TreeNode[] = [];
  const nodes = new Map<Urn, TreeNode>();
  const attach = (leaf: TreeNode): void => {
    for (let node = leaf; ;) {
      if (!nodes.has(node.urn)) nodes.set(node.urn, node);
      const above = parentUrn(record, node.urn, node.change);
      const siblings = above === undefined ? roots : nodes.get(above)?.children;
      if (siblings) return void siblings.push(node);
      node = { urn: above!, children: [node] };
    }
  };
  for (const change of changes) {
    const known = nodes.get(change.urn);
    if (known && !known.change) known.change = change;
    else attach({ urn: change.urn, change, children: [] });
  }
  return roots;
}

/** The given changes and their ancestors, each under its parent. */
export function treeRows(record: RunRecord, changes: readonly ResourceChange[]): TreeRow[] {
  const rows: TreeRow[] = [];
  const pending = buildForest(record, changes).map((node) => ({ node, branches: "", indent: "" }));
  pending.reverse();
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { urn, change, children } = next.node;
    rows.push({ branches: next.branches, urn, type: urnType(urn), name: urnName(urn), change });
    for (let index = children.length - 1; index >= 0; index--) {
      const isLast = index === children.length - 1;
      const indent = (next.indent + (isLast ? "   " : "│  ")).slice(0, DEEPEST_INDENT);
      pending.push({ node: children[index]!, branches: next.indent + (isLast ? "└─ " : "├─ "), indent });
    }
  }
  return rows;
}
