import { isProviderType, ROOT_STACK_TYPE, urnName, urnType, type Urn } from "@purlin/protocol/urn";
import { referencesOf, type ResourceState } from "@purlin/state/snapshot";
import { closest } from "@purlin/support";
import { UserError } from "../error-codes.js";
import type { DeploymentOptions } from "../options.js";
import { closure, type Entry, type Graph } from "./graph.js";

function isName(pattern: string): boolean {
  return !pattern.startsWith("urn:") && !pattern.includes("*");
}

/** Resources as the command line gives them: by name, or by a URN in which `*` matches within a part and `**` across. */
export class UrnPatterns {
  readonly given: boolean;
  readonly #flag: string;
  readonly #literals: ReadonlySet<string>;
  readonly #names: ReadonlySet<string>;
  readonly #globs: readonly RegExp[];
  /** Those that have not been seen to match anything. */
  #idle: readonly string[];

  constructor(flag: string, patterns: readonly string[] = []) {
    this.given = patterns.length > 0;
    this.#flag = flag;
    this.#idle = patterns;
    this.#literals = new Set(patterns.filter((pattern) => !pattern.includes("*")));
    this.#names = new Set(patterns.filter(isName));
    this.#globs = patterns.filter((pattern) => pattern.includes("*")).map(compileGlob);
  }

  matches(urn: Urn): boolean {
    return this.names(urn) || this.#globs.some((glob) => glob.test(urn));
  }

  names(urn: Urn): boolean {
    return this.#literals.has(urn) || (this.#names.size > 0 && this.#names.has(urnName(urn)));
  }

  /** An error for each name and plain URN that is not among `urns`. */
  unknownAmong(urns: readonly Urn[]): UserError[] {
    if (this.#literals.size === 0) return [];
    const known = new Set<string>([...urns, ...urns.map(urnName)]);
    return [...this.#literals].filter((literal) => !known.has(literal)).map((literal) => this.#unknown(literal, urns));
  }

  /** An error for each name that several of `urns` have. */
  ambiguousAmong(urns: readonly Urn[]): UserError[] {
    return [...this.#names].flatMap((name) => {
      const named = new Set(urns.filter((urn) => urnName(urn) === name));
      if (named.size < 2) return [];
      const list = [...named].map((urn) => `\n  ${urn}`).join("");
      return new UserError(`Several resources have the name "${name}", given to ${this.#flag}:${list}`, {
        code: "engine/ambiguous-name",
        fix: `Give the URN of the one that you mean, or '**::${name}' for all of them.`,
      });
    });
  }

  /** Whether the state's URNs are enough to check these. A program may add a resource, or another of one name. */
  isSettledBy(urns: readonly Urn[]): boolean {
    return this.#names.size === 0 && this.unknownAmong(urns).length === 0;
  }

  /** An error for a URN or pattern that matches none of `known`, nor any that was known at an earlier call. */
  firstIdleAmong(known: () => Iterable<string>): UserError | undefined {
    if (this.#idle.length === 0) return undefined;
    const urns = [...known()];
    this.#idle = this.#idle.filter((pattern) => {
      const glob = compileGlob(isName(pattern) ? `urn:pulumi:*::*::**::${pattern}` : pattern);
      return !urns.some((urn) => glob.test(urn));
    });
    return this.#idle.length > 0 ? this.#unknown(this.#idle[0]!, urns) : undefined;
  }

  #unknown(given: string, urns: Iterable<string>): UserError {
    return new UserError(`The resource "${given}", given to ${this.#flag}, is not in the stack.`, {
      code: "engine/unknown-urn",
      fix: suggestUrn(given, [...urns]),
    });
  }
}

export function suggestUrn(given: string, urns: readonly string[]): string {
  // URNs share so much text that only the names tell a typo from another resource.
  const nameOf = (urn: string): string => urn.split("::").at(-1) ?? urn;
  const sameName = urns.find((urn) => nameOf(urn) === nameOf(given));
  if (sameName) return `Did you mean "${sameName}"? In a shell, put a URN that holds "$" in single quotes.`;
  const name = closest(nameOf(given), urns.map(nameOf));
  const guess = isName(given) ? name : urns.find((urn) => nameOf(urn) === name);
  return guess ? `Did you mean "${guess}"?` : "Run `purlin state ls` to list the resources.";
}

function compileGlob(glob: string): RegExp {
  const source = glob.replaceAll(/\*\*+|\*|[^\w\s]/g, (token) => {
    if (token.startsWith("**")) return ".*";
    return token === "*" ? "[^:]*" : `\\${token}`;
  });
  return new RegExp(`^${source}$`, "s");
}

/** What is inside an excluded resource is excluded too. A pattern meant for others easily matches the stack itself. */
function isRootStack(urn: Urn): boolean {
  return urnType(urn) === ROOT_STACK_TYPE;
}

/** Which resources a run may touch. */
export class Selection {
  readonly targets: UrnPatterns;
  readonly excludes: UrnPatterns;
  readonly replace: UrnPatterns;
  readonly targetDependents: boolean;
  readonly #excludeDependents: boolean;
  readonly #excludeProtected: boolean;
  readonly #targeted = new Set<Urn>();
  readonly #excluded = new Set<Urn>();
  readonly #excludedByGraph = new WeakMap<Graph, ReadonlySet<Entry>>();

  constructor(options: DeploymentOptions) {
    this.targets = new UrnPatterns("--target", options.targets);
    this.excludes = new UrnPatterns("--exclude", options.excludes);
    this.replace = new UrnPatterns("--replace", options.replace);
    this.targetDependents = options.targetDependents ?? false;
    this.#excludeDependents = options.excludeDependents ?? false;
    this.#excludeProtected = options.excludeProtected ?? false;
  }

  /** Whether a registered resource is selected. Call it once for each, after those it refers to. */
  admit(state: ResourceState, old?: ResourceState): boolean {
    if (!this.targets.given && !this.excludes.given) return true;
    // The state lists a renamed resource under its old URN, so that is the one that people exclude.
    if (old && this.excludes.matches(old.urn)) this.#excluded.add(state.urn);
    if (state.parent && this.#excluded.has(state.parent) && !isRootStack(state.parent)) this.#excluded.add(state.urn);
    const follows = (patterns: UrnPatterns, found: Set<Urn>, withDependents: boolean): boolean => {
      const refersToOne = (): boolean => referencesOf(state).some(({ urn }) => found.has(urn) || patterns.matches(urn));
      if (patterns.matches(state.urn) || (withDependents && refersToOne())) found.add(state.urn);
      return found.has(state.urn);
    };
    const targeted = !this.targets.given || follows(this.targets, this.#targeted, this.targetDependents);
    const excluded = follows(this.excludes, this.#excluded, this.#excludeDependents);
    // Nothing could be deployed without the stack and the providers.
    return (targeted && !excluded) || state.type === ROOT_STACK_TYPE || isProviderType(state.type);
  }

  /** The old entries that are targets, or `undefined` when all are. */
  targetsIn(graph: Graph, withDependents: boolean): Set<Entry> | undefined {
    if (!this.targets.given) return undefined;
    const named = graph.entries.filter((entry) => this.targets.matches(entry.base.urn));
    return closure(named, (entry) => (withDependents ? graph.dependentsOf(entry) : []));
  }

  /** Whether the run may touch an old entry that the program has not registered. */
  covers(graph: Graph, entry: Entry, targets = this.targetsIn(graph, this.targetDependents)): boolean {
    return (!targets || targets.has(entry)) && !this.excludedIn(graph).has(entry);
  }

  /** An error for each resource that `--replace` is meant for, and that the run may not touch. */
  idleReplacementsIn(graph: Graph): UserError[] {
    if (!this.replace.given) return [];
    const matching = graph.entries.filter(({ base }) => !base.delete && this.replace.matches(base.urn));
    const targets = this.targetsIn(graph, this.targetDependents);
    const isLeftOut = (entry: Entry): boolean =>
      !isProviderType(entry.base.type) && !this.covers(graph, entry, targets);
    const leftOut = matching.filter(isLeftOut);
    // A pattern may well match more than the targets.
    const meant =
      leftOut.length === matching.length ? leftOut : leftOut.filter(({ base }) => this.replace.names(base.urn));
    return meant.map(({ base }) => {
      const problem = `The resource ${base.urn}, given to --replace, is left out of this update.`;
      return new UserError(problem, { code: "engine/untargeted-replace", fix: "Target it too, or do not exclude it." });
    });
  }

  excludedIn(graph: Graph): ReadonlySet<Entry> {
    const known = this.#excludedByGraph.get(graph);
    if (known) return known;
    const named = this.excludes.given ? graph.entries.filter((entry) => this.excludes.matches(entry.base.urn)) : [];
    const excluded = closure(named, (entry) => {
      if (this.#excludeDependents) return graph.dependentsOf(entry);
      return isRootStack(entry.base.urn) ? [] : graph.childrenOf(entry);
    });
    for (const entry of this.#excludeProtected ? graph.entries : []) {
      if (entry.state.protect) excluded.add(entry);
    }
    this.#excludedByGraph.set(graph, excluded);
    return excluded;
  }
}
