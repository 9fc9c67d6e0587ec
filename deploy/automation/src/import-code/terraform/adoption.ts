// What the survey found, as the specs that save it and the program that declares it. The two must agree.
import type { Program, ProgramFields, ProgramResource, ProgramValue, ValueSource } from "@purlin/codegen";
import type { ImportSpec } from "@purlin/engine";
import type { Urn } from "@purlin/protocol/urn";
import type { ResourceState } from "@purlin/state/snapshot";
import type { ListedConfig } from "../../config/read.js";
import { programResourceOf } from "../program-code.js";
import { ProgramValues } from "../program-values.js";
import type { ImportEntry } from "../request.js";
import { unreferenced } from "./graph.js";
import { withNeeds, type ObjectEntry } from "./layout.js";
import { References, type Holder } from "./references.js";
import { specOf, type Subject, type Survey } from "./survey.js";

export interface Findings extends Survey, Pick<Subject, "entries" | "aliases"> {
  readonly classes: Program["classes"];
  readonly config: ListedConfig["entries"];
}

export class Adoption {
  readonly specs: ImportSpec[] = [];
  readonly resources: ProgramResource[] = [];
  readonly values: ProgramValues = new ProgramValues();
  readonly sources: Map<ProgramValue, ValueSource> = new Map();
  readonly outputs: ProgramFields;
  readonly #references: References;

  constructor(private readonly findings: Findings) {
    const entries = findings.entries.filter(({ urn }) => findings.found.has(urn));
    const holders = entries.map((entry) => this.#holderOf(entry));
    this.#references = new References(holders, this.values);
    for (const entry of withNeeds(entries)) {
      if ("object" in entry) this.#addObject(entry);
      else this.#addNeed(entry);
    }
    this.outputs = this.values.fieldsOf(findings.outputs);
    // A state does not say what an output depends on.
    const all = new Set(entries.map(({ urn }) => urn));
    for (const [name, value] of this.outputs) this.#link(value, name, all);
  }

  #stateOf({ urn }: ImportEntry): ResourceState {
    return this.findings.found.get(urn)!;
  }

  #holderOf(entry: ObjectEntry): Holder {
    const outputs = this.findings.classes.get(entry.spec.type)?.schema.resource.outputs ?? [];
    return { state: this.#stateOf(entry), outputs, upstream: new Set(entry.upstream.map(({ urn }) => urn)) };
  }

  /** Notes where the texts in a value come from, and gives those resources. */
  #link(value: ProgramValue, key: string, among: ReadonlySet<Urn>): Urn[] {
    if (value.kind === "list") return value.items.flatMap((item) => this.#link(item, key, among));
    if (value.kind === "map") return [...value.fields].flatMap(([name, item]) => this.#link(item, name, among));
    const text = this.values.reveal(value);
    if (typeof text !== "string") return [];
    const source = this.#references.sourceOf({ text, isSecret: value.kind === "secret", key, among });
    if (!source || source.kind === "config") return [];
    this.sources.set(value, source);
    const parts = source.kind === "outputs" ? source.parts : [...source.fills.values()];
    return parts.flatMap((part) => (typeof part === "string" ? [] : (part.urn as Urn)));
  }

  #addObject(entry: ObjectEntry): void {
    const state = this.#stateOf(entry);
    const resource = programResourceOf(entry, state, this.findings.classes, this.values);
    const upstream = new Map(entry.upstream.map(({ urn, object }) => [urn, object]));
    for (const urn of upstream.keys()) if (!this.findings.found.has(urn)) upstream.delete(urn);
    const among = new Set(upstream.keys());
    const links = Array.from(resource.inputs, ([key, value]): [string, Urn[]] => {
      return [key, [...new Set(this.#link(value, key, among))]];
    });
    const referenced = [...new Set(links.flatMap(([, urns]) => urns))];
    const referencedObjects = referenced.map((urn) => upstream.get(urn)!);
    const others = new Set(unreferenced([...upstream.values()], referencedObjects));
    const dependsOn = [...among].filter((urn) => others.has(upstream.get(urn)!));
    const { createsFirst, skipsDestroy } = entry.object;
    this.resources.push({ ...resource, dependsOn, createsFirst, retainOnDelete: skipsDestroy });
    this.specs.push({
      ...entry.spec,
      found: { id: state.id, inputs: state.inputs, outputs: state.outputs },
      dependencies: [...referenced, ...dependsOn],
      propertyDependencies: Object.fromEntries(links.filter(([, urns]) => urns.length > 0)),
    });
  }

  #addNeed(entry: ImportEntry): void {
    const { aliases, classes } = this.findings;
    const namespace = aliases.get(entry.urn)?.namespace;
    const resource = programResourceOf(entry, { ...this.#stateOf(entry), inputs: {} }, classes, this.values);
    this.resources.push(namespace === undefined ? resource : { ...resource, inputs: this.#settingsIn(namespace) });
    this.specs.push(specOf(entry, aliases));
  }

  #settingsIn(namespace: string): ProgramFields {
    const settings = new Map<string, ProgramValue>();
    for (const [fullKey, { secret }] of Object.entries(this.findings.config)) {
      if (!fullKey.startsWith(`${namespace}:`)) continue;
      const [key, value] = [fullKey.slice(namespace.length + 1), { kind: "unknown" } as const];
      settings.set(key, value);
      this.sources.set(value, { kind: "config", namespace, key, isSecret: secret });
    }
    return settings;
  }
}
