// Checks an import document and resolves the names in it.
import type { ImportSpec } from "@purlin/engine";
import { createUrn, isProviderType, parseUrn, type Urn, urnType } from "@purlin/protocol/urn";
import { didYouMean } from "@purlin/support";
import { UserError } from "../error-codes.js";
import { BAD_IMPORT, type ImportDocument, type ImportResource } from "./document.js";

export interface ImportEntry {
  readonly spec: ImportSpec;
  readonly urn: Urn;
  /** What its variable should be called. */
  readonly label: string;
}

export interface ImportRequest {
  /** Parents come before their children. */
  readonly entries: readonly ImportEntry[];
  /** The variables that the user's program already has, by the URNs of their resources. */
  readonly known: ReadonlyMap<Urn, string>;
}

export interface ImportSettings {
  readonly stack: string;
  readonly project: string;
  readonly protect: boolean;
}

/** What `preview --import-file` writes in place of an ID. */
export const ID_PLACEHOLDER = "<PLACEHOLDER>";

const TYPE_TOKEN = /^[^:\s]+:[^:]*:[^:]+$/;

function labelOf({ name, logicalName }: ImportResource): string {
  return name || logicalName || "";
}

function mistakeIn(resource: ImportResource): [key: string, problem: string, fix: string] | undefined {
  const { type, id, component, remote } = resource;
  if (!labelOf(resource)) return ["name", "has no name", "Give it the name that it will have in the program."];
  if (isProviderType(type)) {
    return ["type", "is a provider", "Create the provider with `purlin up` first, and name it in `nameTable`."];
  }
  if (!component && !TYPE_TOKEN.test(type)) {
    return ["type", `has the type "${type}", which is not valid`, "A type looks like aws:s3/bucket:Bucket."];
  }
  if (component && id) return ["id", "is a component and has an ID", "Leave out `id` or `component`."];
  if (!component && (!id || id === ID_PLACEHOLDER)) return ["id", "has no ID", "Set `id` to the object's ID."];
  if (resource.extension && resource.parameterization) {
    return ["extension", "has both an extension and a parameterization", "Leave one of them out."];
  }
  if (remote && !component) return ["remote", "is remote but no component", "Set `component`, or leave out `remote`."];
  return undefined;
}

class Resolver {
  readonly #entries = new Map<number, ImportEntry>();
  readonly #urns = new Set<Urn>();
  readonly #table = new Map<string, Urn>();
  readonly #indexesByLabel = new Map<string, number[]>();

  constructor(
    private readonly document: ImportDocument,
    private readonly settings: ImportSettings,
  ) {
    for (const [name, text] of Object.entries(document.nameTable ?? {})) {
      const urn = parseUrn(text);
      const fix = "`purlin stack --show-urns` lists the URNs.";
      const details = { code: BAD_IMPORT, at: urn ? undefined : document.locate?.(["nameTable", name]), fix } as const;
      if (!urn) throw new UserError(`"${text}", given for "${name}", is not a URN.`, details);
      this.#table.set(name, urn);
    }
    document.resources.forEach((resource, index) => {
      const mistake = mistakeIn(resource);
      if (mistake) throw this.#error(index, ...mistake);
      const label = labelOf(resource);
      if (!this.#indexesByLabel.get(label)?.push(index)) this.#indexesByLabel.set(label, [index]);
    });
  }

  resolve(): ImportRequest {
    for (const index of this.document.resources.keys()) {
      const lineage = new Set<number>();
      for (let next: number | Urn | undefined = index; typeof next === "number"; next = this.#parentOf(next)) {
        if (this.#entries.has(next)) break;
        if (lineage.has(next)) throw this.#error(next, "parent", "is its own ancestor", "Check each `parent`.");
        lineage.add(next);
      }
      for (const member of [...lineage].reverse()) this.#entries.set(member, this.#entryFor(member));
    }
    const known = new Map([...this.#table].map(([name, urn]) => [urn, name]));
    return { entries: [...this.#entries.values()], known };
  }

  #error(index: number, key: string, problem: string, fix: string): UserError {
    const label = labelOf(this.document.resources[index]!);
    const at = this.document.locate?.(["resources", index, key]);
    return new UserError(`The resource ${label ? `"${label}"` : index + 1} ${problem}.`, { code: BAD_IMPORT, at, fix });
  }

  /** The index of another entry, or a URN from the name table. */
  #parentOf(index: number): number | Urn | undefined {
    const { parent } = this.document.resources[index]!;
    if (!parent) return undefined;
    const known = this.#table.get(parent);
    const listed = this.#indexesByLabel.get(parent) ?? [];
    const count = listed.length + (known ? 1 : 0);
    if (count === 1) return known ?? listed[0];
    if (count > 1) {
      const fix = "Give each its own `name`, and put the resource's name in `logicalName`.";
      throw this.#error(index, "parent", `has the parent "${parent}", a name that several resources have`, fix);
    }
    const guess = didYouMean(parent, [...this.#table.keys(), ...this.#indexesByLabel.keys()]);
    const fix = guess ?? "Add it to `nameTable` or to `resources`.";
    throw this.#error(index, "parent", `has the unknown parent "${parent}"`, fix);
  }

  #providerOf(index: number): Urn | undefined {
    const { provider } = this.document.resources[index]!;
    if (!provider) return undefined;
    const urn = this.#table.get(provider);
    if (urn && isProviderType(urnType(urn))) return urn;
    const fix = (!urn && didYouMean(provider, this.#table.keys())) || "Give the provider's URN in `nameTable`.";
    throw this.#error(index, "provider", `has the provider "${provider}", which names no provider`, fix);
  }

  #entryFor(index: number): ImportEntry {
    const resource = this.document.resources[index]!;
    const { type, id, version, pluginDownloadUrl, component, remote, parameterization: base, extension } = resource;
    const name = resource.logicalName || labelOf(resource);
    const above = this.#parentOf(index);
    const parent = typeof above === "number" ? this.#entries.get(above)!.urn : above;
    const urn = createUrn(this.settings.stack, this.settings.project, parent, type, name);
    if (this.#urns.has(urn)) throw this.#error(index, "name", "is listed twice", "Give one of them another name.");
    this.#urns.add(urn);
    const spec: ImportSpec = {
      type,
      name,
      id,
      parent,
      version,
      pluginDownloadUrl,
      component,
      remote,
      provider: this.#providerOf(index),
      properties: resource.properties?.length ? resource.properties : undefined,
      parameterization: base && { ...base, value: Buffer.from(base.value, "base64") },
      extension: extension && { ...extension, value: Buffer.from(extension.value, "base64") },
      protect: this.settings.protect,
    };
    return { spec, urn, label: labelOf(resource) };
  }
}

export function resolveImports(document: ImportDocument, settings: ImportSettings): ImportRequest {
  if (document.resources.length > 0) return new Resolver(document, settings).resolve();
  throw new UserError("There is nothing to import.", {
    code: BAD_IMPORT,
    at: document.locate?.(["resources"]),
    fix: 'Write the file as { "resources": [{ "type": "TYPE", "name": "NAME", "id": "ID" }] }.',
  });
}
