interface Visit<Node> {
  readonly node: Node;
  readonly order: number;
  readonly next: Iterator<Node>;
  lowest: number;
}

/**
 * Groups the nodes that reach each other (Tarjan's algorithm). A group comes after every group that it reaches.
 * It keeps its own stack, because a chain of types can be longer than the call stack.
 */
export function stronglyConnected<Node>(nodes: Iterable<Node>, edges: (node: Node) => Iterable<Node>): Node[][] {
  const groups: Node[][] = [];
  /** Infinity once the node is in a group. */
  const orders = new Map<Node, number>();
  const ungrouped: Node[] = [];
  const path: Visit<Node>[] = [];
  const enter = (node: Node): void => {
    const order = orders.size;
    orders.set(node, order);
    ungrouped.push(node);
    path.push({ node, order, lowest: order, next: edges(node)[Symbol.iterator]() });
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
      const step = visit.next.next();
      if (step.done) leave(path.pop()!);
      else if (orders.has(step.value)) visit.lowest = Math.min(visit.lowest, orders.get(step.value)!);
      else enter(step.value);
    }
  }
  return groups;
}
