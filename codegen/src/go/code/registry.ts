// What lets the runtime turn a reference to a resource into a value of its own type.
import type { Resource } from "@purlin/schema";
import { stringLiteral } from "../identifiers.js";
import { when } from "./defaults.js";
import type { TypeSpeller } from "./type-speller.js";

const PARAMETERS = "ctx *pulumi.Context, name, token, urn string";
const READ_BACK = "return resource, ctx.RegisterResource(token, name, nil, resource, pulumi.URN_(urn))";

function writeVersioned({ file }: TypeSpeller, name: string): void {
  file.add(`type ${name} struct{ version semver.Version }`);
  file.func(`(r ${name}) Version() semver.Version`, ["return r.version"]);
}

function writeModule(types: TypeSpeller, resources: readonly Resource[]): void {
  const { file, layout } = types;
  writeVersioned(types, "resourceModule");
  file.func(`(resourceModule) Construct(${PARAMETERS}) (pulumi.Resource, error)`, [
    "var resource pulumi.Resource",
    "switch token {",
    ...resources.flatMap((each) => [`case ${stringLiteral(each.token)}:`, `\tresource = &${types.member(each)}{}`]),
    "default:",
    '\treturn nil, fmt.Errorf("unknown resource type: %s", token)',
    "}",
    READ_BACK,
  ]);
  const owner = stringLiteral(layout.model.name);
  for (const module of new Set(resources.map(({ token }) => token.split(":")[1]!))) {
    file.atInit(`pulumi.RegisterResourceModule(${owner}, ${stringLiteral(module)}, resourceModule{version})`);
  }
}

function writeProviderPackage(types: TypeSpeller, provider: Resource): void {
  const { file, layout } = types;
  writeVersioned(types, "providerPackage");
  file.func(`(providerPackage) ConstructProvider(${PARAMETERS}) (pulumi.ProviderResource, error)`, [
    ...when(`token != ${stringLiteral(provider.token)}`, [
      'return nil, fmt.Errorf("unknown provider type: %s", token)',
    ]),
    `resource := &${types.member(provider)}{}`,
    READ_BACK,
  ]);
  file.atInit(`pulumi.RegisterResourcePackage(${stringLiteral(layout.model.name)}, providerPackage{version})`);
}

export function writeRegistry(types: TypeSpeller, resources: readonly Resource[]): void {
  const { file, layout } = types;
  file.use("fmt", "pulumi", "semver");
  file.atInit(`version, _ := ${types.internal("PkgVersion")}()`);
  const [provider, others] = [
    resources.find(({ role }) => role === "provider"),
    resources.filter(({ role }) => role !== "provider"),
  ];
  if (others.length > 0) writeModule(types, others);
  if (provider) writeProviderPackage(types, provider);
  for (const path of layout.options.internalDependencies ?? []) file.importForEffect(path);
}
