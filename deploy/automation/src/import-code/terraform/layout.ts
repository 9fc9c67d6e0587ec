// The resources that a state's modules, provider aliases and objects become.
import type { ImportSpec } from "@purlin/engine";
import { createUrn, PROVIDER_TYPE_PREFIX, type Urn } from "@purlin/protocol/urn";
import type { ImportEntry, ImportSettings } from "../request.js";
import { completeSpec } from "../schemas.js";
import { formatModules, wordsOf, type Call } from "./addresses.js";
import { dependencyOrder } from "./graph.js";
import { providerNameOf, type ProviderPackages } from "./packages.js";
import type { StateObject } from "./state-file.js";

/** The ID that the bridge gives a resource which has none. */
const NO_ID = "missing ID";

export interface ObjectEntry extends ImportEntry {
  readonly object: StateObject;
  readonly upstream: readonly ObjectEntry[];
  /** Its provider, unless that is the default one, and its modules from the outermost. */
  readonly needs: readonly ImportEntry[];
}

function pascalCase(name: string): string {
  const words = name.split(/[^\p{L}\p{N}]+/u);
  return words.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join("") || "Module";
}

function labelOf(name: string, kind: string): string {
  const joined = pascalCase(`${name} ${kind}`);
  return joined.charAt(0).toLowerCase() + joined.slice(1);
}

function idOf({ saved: { attributes } }: StateObject): string {
  const { id } = attributes;
  return (typeof id === "string" && id !== "") || typeof id === "number" ? String(id) : NO_ID;
}

class Layout {
  readonly #urns = new Set<Urn>();
  readonly #shared = new Map<string, ImportEntry>();
  readonly #objects = new Map<StateObject, ObjectEntry>();

  constructor(
    private readonly packages: ProviderPackages,
    private readonly settings: ImportSettings,
  ) {}

  add(object: StateObject, upstream: readonly StateObject[]): ObjectEntry {
    const { model, tokens } = this.packages.get(providerNameOf(object))!;
    const modules = object.modules.map((_, depth) => this.#module(object.modules.slice(0, depth + 1)));
    const provider = this.#provider(object);
    const type = tokens.get(object.type)!;
    const spec: ImportSpec = {
      type,
      name: [...object.modules, object].flatMap(wordsOf).join("-"),
      id: idOf(object),
      parent: modules.at(-1)?.urn,
      provider: provider?.urn,
      // Protection would refuse the replacement that a taint asks for.
      protect: this.settings.protect && !object.saved.tainted,
      retainOnDelete: object.skipsDestroy || undefined,
    };
    const entry = {
      ...this.#entry(completeSpec(spec, model), type.slice(type.lastIndexOf(":") + 1)),
      object,
      upstream: upstream.map((other) => this.#objects.get(other)!),
      needs: provider ? [provider, ...modules] : modules,
    };
    this.#objects.set(object, entry);
    return entry;
  }

  /** Different addresses can give one name, as `a[0]` and `a-0` do. */
  #entry(spec: ImportSpec, kind: string): ImportEntry {
    const { stack, project } = this.settings;
    const wanted = spec.name.replace(/:{2,}/g, "-");
    for (let attempt = 1; ; attempt++) {
      const name = attempt === 1 ? wanted : `${wanted}~${attempt}`;
      const urn = createUrn(stack, project, spec.parent as Urn | undefined, spec.type, name);
      if (this.#urns.has(urn)) continue;
      this.#urns.add(urn);
      return { spec: { ...spec, name }, urn, label: labelOf(name, kind) };
    }
  }

  #once(key: string, make: () => ImportEntry): ImportEntry {
    if (!this.#shared.has(key)) this.#shared.set(key, make());
    return this.#shared.get(key)!;
  }

  #module(calls: readonly Call[]): ImportEntry {
    return this.#once(formatModules(calls).join("."), () => {
      const type = `terraform:module:${pascalCase(calls.at(-1)!.name)}`;
      const parent = calls.length > 1 ? this.#module(calls.slice(0, -1)).urn : undefined;
      return this.#entry({ type, name: calls.flatMap(wordsOf).join("-"), parent, component: true }, "module");
    });
  }

  #provider(object: StateObject): ImportEntry | undefined {
    const { qualifiers } = object.provider;
    if (qualifiers.length === 0) return undefined;
    const { model, tokens } = this.packages.get(providerNameOf(object))!;
    return this.#once(JSON.stringify([model.name, qualifiers]), () => {
      const name = [model.name, ...qualifiers].join("-").replace(/[^\w-]+/g, "-");
      const packaged = completeSpec({ type: tokens.get(object.type)!, name }, model);
      const entry = this.#entry({ ...packaged, type: PROVIDER_TYPE_PREFIX + model.name }, "provider");
      return { ...entry, spec: { ...entry.spec, settingsFrom: entry.spec.name.replace("~", "-") } };
    });
  }
}

/** Each comes after those that it depends on. */
export function layOut(
  objects: readonly StateObject[],
  packages: ProviderPackages,
  settings: ImportSettings,
): ObjectEntry[] {
  const layout = new Layout(packages, settings);
  return Array.from(dependencyOrder(objects), ([object, upstream]) => layout.add(object, upstream));
}

/** With the providers and modules, each just before the first object that needs it. */
export function withNeeds(entries: readonly ObjectEntry[]): (ImportEntry | ObjectEntry)[] {
  return [...new Set(entries.flatMap((entry) => [...entry.needs, entry]))];
}
