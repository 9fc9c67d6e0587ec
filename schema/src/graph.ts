interface Visit<Node> {
  readonly node: Node;
  readonly order: number;
  readonly targets: readonly Node[];
  /** How many of the targets have been followed. */
  followed: number;
  lowest: number;
}

/**
 * Groups the nodes that reach each other (Tarjan's algorithm). A group comes after every group that it reaches.
 * It keeps its own stack, because a chain of types can be longer than the call stack.
 */
export function stronglyConnected<Node extends object>(
  nodes: Iterable<Node>,
  edges: (node: Node) => readonly Node[],
): Node[][] {
  const groups: Node[][] = [];
  /** Infinity once the node is in a group. */
  const orders = new Map<Node, number>();
  const ungrouped: Node[] = [];
  const path: Visit<Node>[] = [];
  const enter = (node: Node): void => {
    const targets = edges(node);
    if (targets.length === 0) {
      orders.set(node, Infinity);
      groups.push([node]);
      return;
    }
    const order = orders.size;
    orders.set(node, order);
    ungrouped.push(node);
    path.push({ node, order, lowest: order, targets, followed: 0 });
  };
  const leave = ({ node, order, lowest }: Visit<Node>): void => {
    const parent = path.at(-1);
    if (parent) parent.lowest = Math.min(parent.lowest, lowest);
    if (lowest < order) return;
    const group = ungrouped.splice(ungrouped.lastIndexOf(node));
    for (const member of group) orders.set(member, Infinity);
    groups.push(group);
  };
  for (const start of nodes) {
    if (!orders.has(start)) enter(start);
    for (let visit = path.at(-1); visit; visit = path.at(-1)) {
      const target = visit.targets[visit.followed++];
      if (target === undefined) leave(path.pop()!);
      else if (orders.has(target)) visit.lowest = Math.min(visit.lowest, orders.get(target)!);
      else enter(target);
    }
  }
  return groups;
}
