// The schemas of component classes and their methods.
import type { FunctionSpec, ResourceSpec } from "@purlin/schema";
import { Node, SyntaxKind, ts, type Symbol as TsSymbol, type Type } from "./compiler.js";
import { docsOf } from "./docs.js";
import { describedBy, lastingName, siteOf, type Member } from "./members.js";
import { capitalized } from "./named-types.js";
import { locationOf } from "./problems.js";
import { requiredOfUser } from "./shapes.js";
import { awaited, extendsSdkClass, isNothing, isPublic, ownDeclaration, parameterType } from "./type-tests.js";
import type { TypeMapper } from "./types.js";

/** The type of a component class's instances. Undefined for anything else. */
export function componentInstance(classType: Type): Type | undefined {
  const instance = classType.getConstructSignatures()[0]?.getReturnType();
  return instance && extendsSdkClass(instance, "ComponentResource") ? instance : undefined;
}

function isInherited(property: TsSymbol): boolean {
  return property
    .getDeclarations()
    .every((node) => /\/(sdk-nodejs\/src|@pulumi\/pulumi)\//.test(node.getSourceFile().getFilePath()));
}

function isMethod(property: TsSymbol): boolean {
  return property.hasFlags(ts.SymbolFlags.Method);
}

/** With another type, the component would deploy, but its methods and references to it would not be found. */
function checkToken(mapper: TypeMapper, instance: Type, token: string): void {
  const declaration = instance.getSymbol()?.getDeclarations().find(Node.isClassDeclaration);
  const calls =
    declaration?.getConstructors().flatMap((node) => node.getDescendantsOfKind(SyntaxKind.CallExpression)) ?? [];
  const given = calls.find((call) => Node.isSuperExpression(call.getExpression()))?.getArguments()[0];
  const text = given?.getType().getLiteralValue();
  if (!given || typeof text !== "string" || !text.includes(":") || text === token) return;
  mapper.problems.add(
    locationOf(given),
    `The component registers itself as "${text}".`,
    `In this package its type is "${token}".`,
  );
}

function methodSchema(mapper: TypeMapper, component: Member, method: TsSymbol): FunctionSpec {
  const at = ownDeclaration(method, component.at);
  const member = { name: lastingName(component) + capitalized(method.getName()), at };
  const [signature] = method.getTypeAtLocation(at).getCallSignatures();
  if ((signature?.getParameters().length ?? 0) > 1) {
    mapper.problems.add(
      locationOf(at),
      "A method of a component takes one object of arguments.",
      "Join its parameters, or make it private.",
    );
    return {};
  }
  const args = mapper.shape(parameterType(signature, 0, at), siteOf(member, "componentInput"));
  const result = signature && awaited(signature.getReturnType());
  const self = { $ref: `#/resources/${component.token.replaceAll("/", "%2F")}` };
  return {
    ...describedBy(docsOf(method, mapper.problems)),
    inputs: { properties: { __self__: self, ...args.properties }, required: ["__self__", ...requiredOfUser(args)] },
    outputs:
      result && !isNothing(result)
        ? { type: "object", ...mapper.shape(result, siteOf(member, "componentOutput", "Result")) }
        : undefined,
  };
}

export interface ComponentSchema {
  readonly resource: ResourceSpec;
  /** By token. */
  readonly methods: Record<string, FunctionSpec>;
}

export function componentSchema(mapper: TypeMapper, member: Member, withMethods: boolean): ComponentSchema {
  const instance = componentInstance(member.type);
  if (!instance) {
    mapper.problems.add(
      locationOf(member.at),
      `${member.name} is listed under \`components\`, but does not extend ComponentResource.`,
    );
    return { resource: {}, methods: {} };
  }
  if (withMethods) checkToken(mapper, instance, member.token);
  const outputs = mapper.shape(
    instance,
    siteOf(member, "componentOutput"),
    (property) => !isInherited(property) && !isMethod(property),
  );
  const args = parameterType(member.type.getConstructSignatures()[0], 1, member.at);
  const inputs = mapper.shape(args, siteOf(member, "componentInput"));
  const callable = instance.getProperties().filter((property) => {
    const isOwnMethod = isMethod(property) && isPublic(property) && !isInherited(property);
    return withMethods && isOwnMethod && docsOf(property, mapper.problems).tags.internal === undefined;
  });
  const tokenOf = (method: TsSymbol): string => `${member.token}/${method.getName()}`;
  const resource: ResourceSpec = {
    ...describedBy(member.docs),
    isComponent: true,
    inputProperties: inputs.properties,
    requiredInputs: requiredOfUser(inputs),
    ...outputs,
    methods:
      callable.length > 0
        ? Object.fromEntries(callable.map((method) => [method.getName(), tokenOf(method)]))
        : undefined,
  };
  return {
    resource,
    methods: Object.fromEntries(callable.map((method) => [tokenOf(method), methodSchema(mapper, member, method)])),
  };
}
