import type { Property, Resource } from "@purlin/schema";
import { BASE_CLASSES } from "../declarations/resource.js";
import type { PackageLayout } from "../layout/index.js";
import type { ResourceLayout } from "../layout/members.js";
import { liftedField } from "../layout/methods.js";
import { offeredOutputs } from "../layout/provider-settings.js";
import { literal } from "../text/literal.js";
import { stringLiteral } from "../text/names.js";
import { methodDefinition, resourceDefinition } from "./definitions.js";
import { codeFile, requireUtilities } from "./file.js";
import type { Shapes } from "./shapes.js";

function mockKind({ type, constant }: Property): unknown {
  if (constant !== undefined) return { const: constant };
  if (type.kind === "enum") return { const: type.target.values[0]!.value };
  if (type.kind === "integer") return "number";
  return ["string", "number", "boolean", "array", "map", "object"].includes(type.kind) ? type.kind : "any";
}

/** What `purlin/testing` needs to make up the outputs that a mock leaves out. */
function requiredOutputs(resource: Resource): Record<string, unknown> {
  const required = offeredOutputs(resource).filter((output) => output.required);
  return Object.fromEntries(required.map((output) => [output.name, mockKind(output)]));
}

function getText({ resource, name }: ResourceLayout): string {
  if (resource.role !== "custom") return "";
  const [parameter, argument] = resource.state ? ["state, ", "state"] : ["", "undefined"];
  return `  static get(name, id, ${parameter}opts) {
    return new ${name}(name, ${argument}, { ...opts, id });
  }
`;
}

function constructorText({ model }: PackageLayout, { resource, name }: ResourceLayout): string {
  const isParameterized = model.spec.parameterization ?? model.spec.extensionParameterization;
  const isRemote = resource.role === "component";
  const args = [`${name}.__pulumiType`, "name", "inputs", "utilities.resourceOptions(definition, opts)"];
  if (isRemote || isParameterized) args.push(String(isRemote));
  if (isParameterized) args.push("utilities.getPackage()");
  // Only a custom resource can be read by ID.
  const options = resource.role === "provider" ? "{ urn: opts?.urn }" : "opts";
  return `  constructor(name, args, opts) {
    const inputs = utilities.resourceInputs(definition, args, ${options});
    super(${args.join(", ")});
  }
`;
}

function methodTexts(shapes: Shapes, { resource, name, methodNames }: ResourceLayout): string[] {
  return resource.methods.map(({ function: method }, index) => {
    const definition = methodDefinition(shapes, method, `${name}.${methodNames[index]}`);
    const lifted = liftedField(method, shapes.model.nodejs);
    const lift = lifted ? `.apply((result) => result[${stringLiteral(lifted.name)}])` : "";
    return `  ${methodNames[index]}(args) {
    const method = ${literal(definition, "    ")};
    ${method.result ? "return " : ""}utilities.${method.result?.plain ? "callPlain" : "call"}(method, this, args)${lift};
  }
`;
  });
}

export function resourceCode(packageLayout: PackageLayout, shapes: Shapes, layout: ResourceLayout): string {
  const { resource, name, path } = layout;
  // The SDK puts "pulumi:providers:" before a provider's type by itself.
  const type = resource.role === "provider" ? packageLayout.model.name : resource.token;
  const members = [
    `  static __pulumiType = ${stringLiteral(type)};\n` +
      `  static __purlinOutputs = ${literal(requiredOutputs(resource), "  ")};\n`,
    getText(layout),
    `  static isInstance(value) {\n    return utilities.hasType(value, ${stringLiteral(resource.token)});\n  }\n`,
    constructorText(packageLayout, layout),
    ...methodTexts(shapes, layout),
  ];
  // As an expression, a class named `Object` does not hide the global one from the rest of the file.
  const heading = `exports.${name} = class ${name} extends pulumi.${BASE_CLASSES[resource.role]} {\n`;
  return codeFile([
    `const pulumi = require("${packageLayout.runtime}");\n${requireUtilities(path)}`,
    `const definition = ${literal(resourceDefinition(shapes, resource, name))};\n`,
    `${heading}${members.filter(Boolean).join("\n")}};\n`,
  ]);
}
