import { isProviderType, packageOfType, urnName, urnType } from "@purlin/protocol/urn";
import * as wire from "@purlin/protocol/values";
import type { PropertyMap, PropertyValue } from "@purlin/protocol/values";
import * as asset from "../asset/index.js";
import { setEntry } from "../markers.js";
import { makeOutput } from "../output/output.js";
import { NO_DEPENDENCIES, settled, type Dependencies } from "../output/state.js";
import { unknown } from "../output/unknown.js";
import { DependencyResource, type Resource } from "../resource/resource.js";
import { getResourceModule, getResourcePackage } from "./registry.js";

/** A value with no Outputs in it. A secret or an unknown anywhere inside marks the whole. */
export interface PlainValue {
  value: unknown;
  secret: boolean;
  known: boolean;
}

interface Marks {
  secret: boolean;
  known: boolean;
  /** What an unknown becomes. */
  readonly gap: unknown;
}

export function dependenciesOn(urns: Iterable<string>): Dependencies {
  const resources = new Set<Resource>();
  for (const urn of new Set(urns)) resources.add(new DependencyResource(urn));
  return resources.size > 0 ? resources : NO_DEPENDENCIES;
}

function mapValues<From, To>(
  map: Readonly<Record<string, From>>,
  convert: (value: From, key: string) => To,
): Record<string, To> {
  const result: Record<string, To> = {};
  for (const key of Object.keys(map)) setEntry(result, key, convert(map[key]!, key));
  return result;
}

function toBlob(value: wire.Asset | wire.Archive): asset.Asset | asset.Archive {
  if (wire.isAsset(value)) {
    if (value.path) return new asset.FileAsset(value.path);
    return value.uri ? new asset.RemoteAsset(value.uri) : new asset.StringAsset(value.text ?? "");
  }
  if (value.path) return new asset.FileArchive(value.path);
  return value.uri ? new asset.RemoteArchive(value.uri) : new asset.AssetArchive(mapValues(value.assets ?? {}, toBlob));
}

/** An instance of the resource's class, if its package is loaded. */
function toResource({ urn, packageVersion }: wire.ResourceReference): Resource | undefined {
  const [type, name] = [urnType(urn), urnName(urn)];
  const pkg = packageOfType(type);
  if (isProviderType(type)) return getResourcePackage(pkg, packageVersion)?.constructProvider(name, type, urn);
  return getResourceModule(pkg, type.split(":")[1] ?? "", packageVersion)?.construct(name, type, urn);
}

function plain(value: PropertyValue, marks: Marks): unknown {
  if (typeof value !== "object" || value === null) return value;
  if (wire.isList(value)) return value.map((item) => plain(item, marks));
  if (!wire.isSpecial(value)) return mapValues(value, (member) => plain(member, marks));
  if (wire.isUnknown(value)) {
    if (marks.gap === unknown) marks.known = false;
    return marks.gap;
  }
  if (wire.isSecret(value) || wire.isOutputValue(value)) {
    marks.secret ||= wire.isSecret(value) || value.secret;
    return plain(value.value, marks);
  }
  if (wire.isResourceReference(value)) return toResource(value) ?? plain(value.id ?? value.urn, marks);
  return toBlob(value);
}

/** Unknowns become the SDK's `unknown`, or `undefined` where they are not to be kept. */
export function toPlain(value: PropertyValue, keepUnknowns: boolean = true): PlainValue {
  const marks: Marks = { secret: false, known: true, gap: keepUnknowns ? unknown : undefined };
  return { value: plain(value, marks), secret: marks.secret, known: marks.known };
}

function toOutput(value: PropertyValue, urns: readonly string[]): unknown {
  const content = toPlain(value);
  return makeOutput(Promise.resolve(settled(content.value, content.known, content.secret, dependenciesOn(urns))));
}

function toInput(value: PropertyValue): unknown {
  if (wire.isOutputValue(value)) return toOutput(value, value.dependencies);
  if (wire.isSecret(value) || wire.isUnknown(value)) return toOutput(value, []);
  if (wire.isList(value)) return value.map(toInput);
  if (wire.isMap(value)) return mapValues(value, toInput);
  const content = toPlain(value);
  return content.known ? content.value : toOutput(value, []);
}

/** Whether the value shows its own dependencies, so that wrapping it in an Output would only hide its shape. */
function carriesDependencies(value: PropertyValue): boolean {
  return wire.someValue(value, (item) => wire.isOutputValue(item) || wire.isResourceReference(item));
}

/** Arguments for a component, method or transform. Secrets, unknowns and values with dependencies become Outputs. */
export function toInputs(
  properties: PropertyMap,
  dependencies: Readonly<Record<string, readonly string[]>> = {},
): Record<string, unknown> {
  return mapValues(properties, (value, key) => {
    const urns = wire.getProperty(dependencies, key) ?? [];
    return urns.length > 0 && !carriesDependencies(value) ? toOutput(value, urns) : toInput(value);
  });
}

/** Each property as plain data, and what `markSecret` makes of it if it holds a secret. */
export function toPlainProperties(
  properties: PropertyMap,
  markSecret: (value: unknown) => unknown,
  keepUnknowns: boolean = true,
): Record<string, any> {
  return mapValues(properties, (property) => {
    const { value, secret } = toPlain(property, keepUnknowns);
    return secret ? markSecret(value) : value;
  });
}

/** How Pulumi shows a secret to mocks. */
export function signedSecret(value: unknown): object {
  return { [wire.SIGNATURE_KEY]: wire.SECRET_SIGNATURE, value };
}
