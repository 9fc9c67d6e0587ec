import { didYouMean } from "@purlin/support";
import { quote, type Path } from "../diagnostics.js";
import type { ForeignMember, PackageMember, PackageModel, TypeShape } from "../model.js";
import type { PrimitiveName } from "../spec.js";
import type { Binding } from "./context.js";
import { providerToken } from "./tokens.js";

const BUILT_IN = new Map<string, TypeShape>([
  ["pulumi.json#/Any", { kind: "any" }],
  ["pulumi.json#/Json", { kind: "any" }],
  ["pulumi.json#/Asset", { kind: "asset" }],
  ["pulumi.json#/Archive", { kind: "archive" }],
]);

const DOCUMENT = /^(?:https?:\/\/[^/]+)?\/?([\w-]+)\/v(\d[\w.+-]*)\/schema\.json$/;
const FRAGMENT = /^\/?(?:(types|resources)\/(.+)|provider\/?)$/s;

type Address = Omit<ForeignMember, "definition">;

function unescape(text: string): string | undefined {
  try {
    return text.includes("%") ? decodeURIComponent(text) : text;
  } catch {
    return undefined;
  }
}

export function parseReference(ref: string, ownName: string): Address | undefined {
  const hash = ref.indexOf("#");
  const fragment = FRAGMENT.exec(ref.slice(hash + 1));
  const document = hash > 0 ? DOCUMENT.exec(unescape(ref.slice(0, hash)) ?? "") : undefined;
  if (hash < 0 || !fragment || document === null) return undefined;
  const owner = document?.[1] ?? ownName;
  const token = fragment[2] === undefined ? providerToken(owner) : unescape(fragment[2]);
  if (token === undefined) return undefined;
  return { package: owner, version: document?.[2], section: fragment[1] === "types" ? "types" : "resources", token };
}

const membersByModel = new WeakMap<PackageModel, Map<string, PackageMember>>();

function findMember(model: PackageModel, { section, token }: Address): PackageMember | undefined {
  if (!membersByModel.has(model)) {
    const members = new Map<string, PackageMember>();
    for (const type of [...model.objects, ...model.enums]) members.set(`types/${type.token}`, type);
    for (const resource of [...model.resources, model.provider]) {
      if (resource) members.set(`resources/${resource.token}`, resource);
    }
    membersByModel.set(model, members);
  }
  return membersByModel.get(model)!.get(`${section}/${token}`);
}

function reportDangling(binding: Binding, address: Address, at: Path): void {
  const { section, token } = address;
  const isOwn = address.package === binding.spec.name;
  const [noun, otherSection] = section === "types" ? ["type", "resources" as const] : ["resource", "types" as const];
  let fix = `Define it under "${section}"${isOwn ? "" : ` of the package ${quote(address.package)}`}.`;
  const guess = isOwn && binding.suggestToken(token, section);
  if (guess) fix = `Did you mean ${quote(guess)}?`;
  if (isOwn && binding[otherSection].has(token)) fix = `Did you mean ${quote(`#/${otherSection}/${token}`)}?`;
  binding.report("schema/dangling-ref", at, `The ${noun} ${quote(token)} is not defined.`, fix);
}

function isOwn({ spec }: Binding, { package: owner, version }: Address): boolean {
  return owner === spec.name && (!version || !spec.version || version === spec.version.replace(/^v/, ""));
}

export function bindReference(
  binding: Binding,
  ref: string,
  primitive: PrimitiveName | undefined,
  at: Path,
): TypeShape {
  const builtIn = BUILT_IN.get(ref);
  if (builtIn) return builtIn;
  const address = parseReference(ref, binding.spec.name);
  if (!address) {
    const forms = '"#/types/TOKEN", "#/resources/TOKEN", "#/provider" or "/PACKAGE/vX.Y.Z/schema.json#/types/TOKEN"';
    const fix = didYouMean(ref, BUILT_IN.keys()) ?? `Write ${forms}.`;
    binding.report("schema/invalid-ref", at, `${quote(ref)} is not a valid reference.`, fix);
    return { kind: "dangling", token: ref, primitive };
  }
  if (isOwn(binding, address)) {
    const target = binding[address.section].get(address.token);
    if (target) return { kind: target.kind, target } as TypeShape;
  } else {
    const model = binding.references.find(({ name }) => name === address.package);
    if (!model) return { kind: "foreign", target: address, primitive };
    const member = findMember(model, address);
    if (member) return { kind: "foreign", target: { ...address, definition: { model, member } }, primitive };
  }
  reportDangling(binding, address, at);
  return { kind: "dangling", token: address.token, primitive };
}
