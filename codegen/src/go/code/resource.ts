import type { Resource } from "@purlin/schema";
import { hasDefault } from "../../analysis/defaults.js";
import { offeredOutputs } from "../../analysis/provider-settings.js";
import { replacePaths } from "../../analysis/replace-paths.js";
import { parameterizationOf } from "../../analysis/version.js";
import { docComment } from "../comments.js";
import { alignedRows } from "../file.js";
import { privateName, stringLiteral, structTag } from "../identifiers.js";
import { accessorNames, conversionsTo, type Field } from "../layout/fields.js";
import { stateOf } from "../layout/properties.js";
import { writeContainers, writeInputInterface, writeInputMethods, writeOutput } from "./carriers.js";
import { canBeNil, constantStatements, fieldDefaults, when } from "./defaults.js";
import { writeMethods } from "./methods.js";
import { secretMarks } from "./secrets.js";
import { commentOn, writeArgsStruct, writeWireStruct } from "./structs.js";
import type { TypeSpeller } from "./type-speller.js";

const BASES = { custom: "CustomResourceState", component: "ResourceState", provider: "ProviderResourceState" };
const INHERITED = ["PulumiResourceName", "PulumiResourceType"];
const RETURN_ERROR = when("err != nil", ["return nil, err"]);

function textList(texts: readonly string[]): string {
  return `[]string{${texts.map(stringLiteral).join(", ")}}`;
}

function requiredChecks({ file, layout }: TypeSpeller, name: string, fields: readonly Field[]): string[] {
  const required = fields.filter(({ optional }) => !optional);
  if (required.length === 0) return when("args == nil", [`args = &${name}Args{}`]);
  file.use("errors");
  const failure = (message: string): string[] => [`return nil, errors.New(${stringLiteral(message)})`];
  const checks = required.flatMap(({ property, name: field }) => {
    const slot = { shape: layout.shapeOf(property.type), optional: false, isInput: !property.type.plain };
    if (!canBeNil(slot) || hasDefault(property)) return [];
    return when(`args.${field} == nil`, failure(`invalid value for required argument '${field}'`));
  });
  return [...when("args == nil", failure("missing one or more required arguments")), ...checks];
}

function secretOutputs({ outputs }: Resource): string[] {
  const names = outputs.filter(({ secret }) => secret).map(({ name }) => name);
  return names.length > 0 ? [`pulumi.AdditionalSecretOutputs(${textList(names)})`] : [];
}

function schemaOptions({ layout }: TypeSpeller, resource: Resource): string[] {
  const aliases = resource.aliases.map((token) => `{Type: pulumi.String(${stringLiteral(token)})}`);
  const paths = replacePaths(resource, layout.replacementHolders);
  return [
    ...(aliases.length > 0 ? [`pulumi.Aliases([]pulumi.Alias{${aliases.join(", ")}})`] : []),
    ...secretOutputs(resource),
    ...(paths.length > 0 ? [`pulumi.ReplaceOnChanges(${textList(paths)})`] : []),
  ];
}

/** The runtime takes its caller's caller for the place in the program, so no helper stands between. */
function registration(types: TypeSpeller, resource: Resource, inputs: string, options: readonly string[]): string[] {
  const hasReference = parameterizationOf(types.layout.model) !== undefined;
  const verb = inputs === "args" ? "Register" : "Read";
  const method = `${verb}${hasReference ? "Package" : ""}${resource.role === "component" ? "RemoteComponent" : ""}Resource`;
  const call = `ctx.${method}(${stringLiteral(resource.token)}, name, ${inputs}, &resource, ${hasReference ? "ref, " : ""}opts...)`;
  return [
    // The defaults come in a new slice, so the caller's is never appended to.
    `opts = ${types.internal("PkgResourceDefaultOpts")}(opts)`,
    ...options.map((option) => `opts = append(opts, ${option})`),
    ...(hasReference ? [`ref, err := ${types.internal("PkgGetPackageRef")}(ctx)`, ...RETURN_ERROR] : []),
    `var resource ${types.member(resource)}`,
    ...when(`err := ${call}; err != nil`, ["return nil, err"]),
    "return &resource, nil",
  ];
}

function writeConstructor(types: TypeSpeller, resource: Resource, name: string): void {
  const fields = types.layout.inputFields(resource);
  const filled = fields.flatMap((field) => {
    return field.property.constant === undefined
      ? fieldDefaults(types, "args", field, "call")
      : constantStatements(types, field);
  });
  const body = [
    ...requiredChecks(types, name, fields),
    ...filled,
    ...secretMarks(types, "args", fields),
    ...registration(types, resource, "args", schemaOptions(types, resource)),
  ];
  const signature = `New${name}(ctx *pulumi.Context, name string, args *${name}Args, opts ...pulumi.ResourceOption) (*${name}, error)`;
  const description = `New${name} declares a ${name} in the stack.`;
  types.file.func(signature, body, docComment({ description, deprecation: resource.deprecation }));
  const element = `${privateName(name)}Args`;
  writeArgsStruct(types, {
    name: `${name}Args`,
    element,
    fields,
    comment: `// ${name}Args are the inputs of a ${name}.\n`,
  });
  writeWireStruct(types, element, fields);
}

function writeReader(types: TypeSpeller, resource: Resource, name: string): void {
  const fields = types.layout.fieldsOf(stateOf(resource), conversionsTo(name));
  const body = [
    ...when("state != nil", secretMarks(types, "state", fields)),
    ...registration(types, resource, "id, state", secretOutputs(resource)),
  ];
  const parameters = `ctx *pulumi.Context, name string, id pulumi.IDInput, state *${name}State, opts ...pulumi.ResourceOption`;
  const comment = `// Get${name} reads an existing ${name} by its ID, and does not manage it. The state may be nil.\n`;
  types.file.func(`Get${name}(${parameters}) (*${name}, error)`, body, comment);
  const element = `${privateName(name)}State`;
  writeArgsStruct(types, {
    name: `${name}State`,
    element,
    fields,
    comment: `// ${name}State helps to find a ${name}.\n`,
  });
  const optionalFields = fields.map((field) => ({ ...field, optional: true }));
  writeWireStruct(types, element, optionalFields);
}

export function writeResource(types: TypeSpeller, resource: Resource): void {
  const { file, layout } = types;
  const name = layout.names.of(resource);
  const reserved = [BASES[resource.role], ...INHERITED, ...conversionsTo(name)];
  const fields = layout.fieldsOf(offeredOutputs(resource), reserved);
  const outputs = fields.map(({ property, optional }) => types.output(layout.shapeOf(property.type), optional));
  const rows = fields.map(({ property, name: field }, index) => {
    return { comment: commentOn(property), cells: [field, outputs[index]!, structTag(property.name)] };
  });
  const own = rows.length > 0 ? `\n${alignedRows(rows)}` : "";
  file.add(`type ${name} struct {\n\t${types.runtime(BASES[resource.role])}\n${own}}`, docComment(resource));
  writeConstructor(types, resource, name);
  if (resource.role === "custom") writeReader(types, resource, name);
  writeMethods(types, resource, [...reserved, ...fields.map((field) => field.name)]);

  writeInputInterface(types, name, `&${name}{}`, `*${name}`);
  writeInputMethods(file, `*${name}`, name, `*${name}`);
  writeOutput(file, name, `*${name}`);
  accessorNames(fields, conversionsTo(name)).forEach((accessor, index) => {
    const [{ property, name: field }, output] = [fields[index]!, outputs[index]!];
    const body = [`return o.ApplyT(func(v *${name}) ${output} {`, `\treturn v.${field}`, `}).(${output})`];
    file.func(`(o ${name}Output) ${accessor}() ${output}`, body, commentOn(property));
  });
  writeContainers(types, resource);
}
