// One graph of resources, and seeded random edits to it. A string of the graph may hold `${ID.ATTRIBUTE}`.

/** Stands for the tool's name in the names of Vault objects, since both tools use the same servers. */
export const SIDE = "@side";
export const REFERENCE = /\$\{(\w+)\.(\w+)\}/g;

export interface Node {
  /** Stays through renames. */
  readonly id: string;
  readonly kind: keyof typeof KINDS;
  name: string;
  /** The name before this edit, when the rename is declared to the tool. */
  alias?: string;
  inputs: Record<string, any>;
}

export interface Graph {
  nodes: Node[];
  /** The Vault provider's settings. Its address comes from a file, which a change of server replaces. */
  server: number;
  maxRetries: number;
}

/** `shown` outputs can be told apart from the rest of a text, so they may end up in objects. Others only trigger. */
export const KINDS = {
  pet: { type: "random_pet", className: "random.Pet", shown: ["id"], hidden: ["length"] },
  password: { type: "random_password", className: "random.Password", shown: ["result"], hidden: ["length"] },
  offset: { type: "time_offset", className: "time.Offset", shown: ["rfc3339", "offsetDays"], hidden: [] },
  file: { type: "local_file", className: "local.File", shown: ["filename", "content"], hidden: ["id"] },
  mount: { type: "vault_mount", className: "vault.Mount", shown: ["path"], hidden: ["type", "accessor"] },
  secret: { type: "vault_kv_secret", className: "vault.KvSecret", shown: ["path"], hidden: [] },
  policy: { type: "vault_policy", className: "vault.Policy", shown: ["name"], hidden: ["id"] },
};

const FIRST_KINDS = ["pet", "file", "password", "offset", "mount", "secret", "policy", "file", "secret"] as const;

export class Editor {
  readonly graph: Graph = { nodes: [], server: 0, maxRetries: 0 };
  #counter = 0;

  constructor(private seed: number) {
    for (const kind of FIRST_KINDS) this.#add(kind);
  }

  /** Makes one step's edits, and says what they were. */
  edit(): string {
    const { graph } = this;
    for (const node of graph.nodes) node.alias = undefined;
    if (this.#below(7) === 0) {
      graph.server = 1 - graph.server;
      return "the other server";
    }
    const nodes = new Set([this.#pick(graph.nodes), this.#pick(graph.nodes)]);
    const isStillThere = (node: Node) => graph.nodes.includes(node);
    return [...nodes].flatMap((node) => (isStillThere(node) ? this.#editNode(node) : [])).join("; ");
  }

  #editNode(node: Node): string {
    const change = () => this.#change(node);
    const rename = () => this.#rename(node);
    const renameAndChange = () => `${rename()}, ${change()}`;
    const retry = () => `maxRetries ${++this.graph.maxRetries}`;
    const add = () => this.#add(this.#pick(FIRST_KINDS));
    const remove = () => (this.graph.nodes.length > 6 ? this.#remove(node) : add());
    return this.#pick([change, change, change, change, rename, renameAndChange, retry, add, add, remove])();
  }

  #below(limit: number): number {
    this.seed = (Math.imul(this.seed, 1103515245) + 12345) >>> 0;
    return (this.seed >>> 16) % limit;
  }

  #pick<T>(choices: readonly T[]): T {
    return choices[this.#below(choices.length)];
  }

  #word(): string {
    return `w${++this.#counter}`;
  }

  #text(earlier: readonly Node[], mayBeHidden = false): string {
    if (earlier.length === 0 || this.#below(5) === 0) return this.#word();
    const { id, kind } = this.#pick(earlier);
    const { shown, hidden } = KINDS[kind];
    const reference = `\${${id}.${this.#pick(mayBeHidden ? [...shown, ...hidden] : shown)}}`;
    return this.#pick([reference, `${this.#word()} ${reference}`]);
  }

  /** For each input that edits change, a way to draw a value. */
  #choices(kind: Node["kind"], earlier: readonly Node[]): Record<string, () => unknown> {
    const text = () => this.#text(earlier);
    const trigger = () => ({ key: this.#text(earlier, true) });
    const oneOf = (wanted: string, attribute: string) => {
      const found = earlier.filter((node) => node.kind === wanted);
      return found.length > 0 ? `\${${this.#pick(found).id}.${attribute}}` : this.#word();
    };
    const ownName = () => `${SIDE}-${this.#word()}`;
    return {
      pet: { keepers: trigger },
      password: { keepers: trigger },
      offset: { offsetDays: () => ++this.#counter, triggers: trigger },
      file: { filename: () => `out/${this.#word()}-${oneOf("pet", "id")}`, content: text },
      mount: {
        path: ownName,
        description: text,
        defaultLeaseTtlSeconds: () => ++this.#counter,
        local: () => this.#below(2) === 0,
      },
      secret: { path: () => `${oneOf("mount", "path")}/${this.#word()}`, dataJson: () => `{"v":"${text()}"}` },
      policy: { name: () => `${ownName()}-${oneOf("pet", "id")}`, policy: () => `# ${text()}` },
    }[kind];
  }

  #add(wanted: Node["kind"]): string {
    const { nodes } = this.graph;
    const kind = wanted === "secret" && !nodes.some((node) => node.kind === "mount") ? "mount" : wanted;
    const fixed = {
      pet: { length: 4 },
      password: { length: 16, special: false },
      offset: { baseRfc3339: "2030-01-01T00:00:00Z" },
      mount: { type: "kv" },
    }[kind];
    const drawn = Object.entries(this.#choices(kind, nodes)).map(([key, draw]) => [key, draw()]);
    const id = `${kind}${++this.#counter}`;
    nodes.push({ id, kind, name: id, inputs: { ...fixed, ...Object.fromEntries(drawn) } });
    return `add ${id}`;
  }

  #change(node: Node): string {
    const { nodes } = this.graph;
    const [key, draw] = this.#pick(Object.entries(this.#choices(node.kind, nodes.slice(0, nodes.indexOf(node)))));
    node.inputs[key] = key === "local" ? !node.inputs.local : draw();
    return `${node.id}.${key} = ${JSON.stringify(node.inputs[key])}`;
  }

  #rename(node: Node): string {
    // With no alias, both tools may try to make a mount while the old one still has its path.
    node.alias = node.kind === "mount" || this.#below(2) === 0 ? node.name : undefined;
    node.name = `${node.kind}${++this.#counter}`;
    return `rename ${node.id} ${node.alias ? "with" : "without"} an alias`;
  }

  #remove(node: Node): string {
    const { graph } = this;
    graph.nodes = graph.nodes.filter((other) => other !== node);
    const isInside = ({ kind, inputs }: Node) => kind === "secret" && inputs.path.startsWith(`\${${node.id}.`);
    for (const inside of graph.nodes.filter(isInside)) this.#remove(inside);
    const detach = (whole: string, id: string) => (id === node.id ? this.#word() : whole);
    for (const other of graph.nodes) other.inputs = JSON.parse(JSON.stringify(other.inputs).replace(REFERENCE, detach));
    return `remove ${node.id}`;
  }
}
