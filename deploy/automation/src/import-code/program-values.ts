// Property values as the plain data that a target of the generator prints.
import type { ArchiveValue, AssetValue, ProgramFields, ProgramValue } from "@purlin/codegen";
import { shownKeys } from "@purlin/display";
import {
  isArchive,
  isAsset,
  isList,
  isMap,
  isOutputValue,
  isResourceReference,
  isSecret,
  isUnknown,
  makeSecret,
  revealSecrets,
  type Archive,
  type Asset,
  type PropertyMap,
  type PropertyValue,
} from "@purlin/protocol/values";

function assetValue(value: Asset | Archive): AssetValue | ArchiveValue {
  const { path, uri } = value;
  if (isAsset(value)) return { kind: "asset", path, uri, text: value.text };
  const members = Object.entries(value.assets ?? {}).map(([name, member]) => [name, assetValue(member)] as const);
  return { kind: "archive", path, uri, members: new Map(members) };
}

/** Remembers where each value came from, since the target decides which ones go into config. */
export class ProgramValues {
  readonly #origins = new Map<ProgramValue, PropertyValue>();

  fieldsOf(map: PropertyMap): ProgramFields {
    return new Map(shownKeys(map).map((key) => [key, this.#track(map[key]!)]));
  }

  secretText(text: string): ProgramValue {
    return this.#track(makeSecret(text));
  }

  reveal(value: ProgramValue): PropertyValue {
    return revealSecrets(this.#origins.get(value)!);
  }

  #track(value: PropertyValue): ProgramValue {
    const converted = this.#convert(value);
    this.#origins.set(converted, value);
    return converted;
  }

  #convert(value: PropertyValue): ProgramValue {
    if (isSecret(value) || (isOutputValue(value) && value.secret)) {
      return { kind: "secret", isText: typeof revealSecrets(value) === "string" };
    }
    if (isOutputValue(value)) return this.#convert(value.value);
    if (isUnknown(value)) return { kind: "unknown" };
    if (isResourceReference(value)) {
      return { kind: "resource", urn: value.urn, id: typeof value.id === "string" ? value.id : undefined };
    }
    if (isAsset(value) || isArchive(value)) return assetValue(value);
    if (isList(value)) return { kind: "list", items: value.map((item) => this.#track(item)) };
    if (isMap(value)) return { kind: "map", fields: this.fieldsOf(value) };
    return { kind: "scalar", value };
  }
}
