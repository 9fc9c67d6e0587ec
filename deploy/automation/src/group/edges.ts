/** Which nodes each node points to. */
export class Edges<Node> {
  readonly #targets = new Map<Node, Set<Node>>();

  constructor(pairs: Iterable<readonly [from: Node, to: Node]> = []) {
    for (const [from, to] of pairs) this.add(from, to);
  }

  add(from: Node, to: Node): void {
    this.#targets.set(from, (this.#targets.get(from) ?? new Set<Node>()).add(to));
  }

  from(node: Node): Node[] {
    return [...(this.#targets.get(node) ?? [])];
  }

  pairs(): [from: Node, to: Node][] {
    return [...this.#targets].flatMap(([from, targets]) => [...targets].map((to): [Node, Node] => [from, to]));
  }

  reversed(): Edges<Node> {
    return new Edges(this.pairs().map(([from, to]) => [to, from] as const));
  }

  /** The nodes of the cycle that an edge would close, starting with `from`. */
  cycleThrough(from: Node, to: Node): Node[] | undefined {
    const paths = new Map<Node, Node[]>([[to, [from]]]);
    for (const [node, path] of paths) {
      if (node === from) return path;
      for (const next of this.from(node)) if (!paths.has(next)) paths.set(next, [...path, node]);
    }
    return undefined;
  }

  /** Each node after those that it points to, where a cycle allows. */
  sorted(nodes: readonly Node[]): Node[] {
    const [seen, order] = [new Set<Node>(), new Set<Node>()];
    const visit = (node: Node): void => {
      if (seen.has(node)) return;
      seen.add(node);
      for (const next of nodes.filter((other) => this.#targets.get(node)?.has(other))) visit(next);
      order.add(node);
    };
    for (const node of nodes) visit(node);
    return [...order];
  }
}
