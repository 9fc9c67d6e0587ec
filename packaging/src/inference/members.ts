// The schemas of a provider's settings, resources and functions.
import type { FunctionSpec, PackageSpec, ResourceSpec, ReturnTypeSpec } from "@purlin/schema";
import { Node, type Type } from "./compiler.js";
import type { Docs } from "./docs.js";
import { namesInTag } from "./kit-options.js";
import { capitalized } from "./named-types.js";
import { locationOf } from "./problems.js";
import { requiredOfUser, withInputs } from "./shapes.js";
import { awaited, isNothing, parameterType, primitiveOf, propertyType, unionMembers } from "./type-tests.js";
import type { Site, TypeMapper, Usage } from "./types.js";

/** An entry under `resources`, `functions` or `components`. */
export interface Member {
  /** Without its module. */
  readonly name: string;
  readonly token: string;
  readonly type: Type;
  readonly at: Node;
  readonly docs: Docs;
}

/** Types with no name of their own are named after this. It outlasts a rename, so that theirs do too. */
export function lastingName({ name, docs }: Pick<Member, "name"> & Partial<Member>): string {
  const [first] = namesInTag(docs?.tags.renamedFrom);
  return first?.split("/").at(-1) || name;
}

export function siteOf(member: Pick<Member, "name" | "at">, usage: Usage, suffix: string = ""): Site {
  return { usage, name: capitalized(lastingName(member)) + suffix, at: member.at, depth: 0 };
}

export function describedBy({
  description,
  deprecationMessage,
}: Docs): Pick<ResourceSpec, "description" | "deprecationMessage"> {
  return { description, deprecationMessage };
}

export function configSchema(
  mapper: TypeMapper,
  configure: Type | undefined,
  at: Node,
): Pick<PackageSpec, "config" | "provider"> {
  const type = parameterType(configure?.getCallSignatures()[0], 0, at);
  if (!type) return {};
  const shape = mapper.shape(type, siteOf({ name: "Config", at }, "data"));
  return {
    config: { variables: shape.properties, defaults: shape.required },
    provider: { inputProperties: shape.properties, requiredInputs: requiredOfUser(shape) },
  };
}

/** What a class says it implements has the author's own types, with their comments. Its methods may only infer them. */
function definitionType(type: Type): Type {
  const instance = type.getConstructSignatures()[0]?.getReturnType() ?? type;
  const clauses = (instance.getSymbol()?.getDeclarations() ?? [])
    .filter(Node.isClassDeclaration)
    .flatMap((node) => node.getImplements());
  const isGeneric = instance.getTypeArguments().length > 0;
  const implemented = clauses.map((clause) => clause.getType()).find((candidate) => candidate.getProperty("create"));
  return implemented && !isGeneric ? implemented : instance;
}

export function resourceSchema(mapper: TypeMapper, member: Member): ResourceSpec {
  const { name, at } = member;
  const create = propertyType(definitionType(member.type), "create", at)?.getCallSignatures()[0];
  const request = parameterType(create, 0, at);
  const inputsType = request && propertyType(request, "inputs", at);
  if (!create || request?.isAny() || inputsType?.isAny()) {
    const problem = `The resource ${name} has no \`create\` method with typed inputs.`;
    mapper.problems.add(
      locationOf(at),
      problem,
      'Give it the type ResourceDefinition<Inputs, Outputs> from "purlin/provider".',
    );
    return {};
  }
  const inputs = mapper.shape(inputsType, siteOf(member, "data"));
  const outputsType = propertyType(awaited(create.getReturnType()), "outputs", at);
  // An object that a service returns often has these, and the resource has them already.
  const outputs = mapper.shape(
    outputsType,
    siteOf(member, "data"),
    (property) => !["id", "urn"].includes(property.getName()),
  );
  for (const reserved of ["id", "urn"].filter((key) => key in inputs.properties)) {
    mapper.problems.add(
      locationOf(at),
      `The resource ${name} has an input named ${reserved}, which every resource has as an output.`,
      "Rename the input.",
    );
  }
  return {
    ...describedBy(member.docs),
    inputProperties: inputs.properties,
    requiredInputs: requiredOfUser(inputs),
    ...withInputs(outputs, inputs),
  };
}

/** An object with named properties and no methods. */
function isRecord(type: Type, at: Node): boolean {
  if (!(type.isObject() || type.isIntersection()) || primitiveOf(type)) return false;
  if (type.getStringIndexType() || type.getNumberIndexType()) return false;
  return type.getProperties().every((property) => property.getTypeAtLocation(at).getCallSignatures().length === 0);
}

function resultSchema(mapper: TypeMapper, result: Type, site: Site): ReturnTypeSpec | undefined {
  const members = unionMembers(result);
  const present = members.filter((member) => !isNothing(member));
  if (present.length === 0) return undefined;
  const mayBeAbsent = present.length < members.length;
  if (present.length === 1 && isRecord(present[0]!, site.at)) {
    const { properties, required } = mapper.shape(present[0], site);
    // No result reaches the program as an object with no fields.
    return { type: "object", properties, required: mayBeAbsent ? [] : required };
  }
  if (mayBeAbsent) {
    const problem = `The result ${result.getText(site.at)} may be absent, which a schema cannot say of a single value.`;
    mapper.problems.add(locationOf(site.at), problem, "Return an object with an optional field, or throw.");
  }
  return mapper.map(result, site);
}

export function functionSchema(mapper: TypeMapper, member: Member): FunctionSpec {
  const [signature] = member.type.getCallSignatures();
  if (!signature) {
    mapper.problems.add(locationOf(member.at), `${member.name} is listed under \`functions\`, but is not a function.`);
    return {};
  }
  const args = parameterType(signature, 0, member.at);
  const shape = args && mapper.shape(args, siteOf(member, "data"));
  return {
    ...describedBy(member.docs),
    inputs: shape && { properties: shape.properties, required: requiredOfUser(shape) },
    outputs: resultSchema(mapper, awaited(signature.getReturnType()), siteOf(member, "data", "Result")),
  };
}
