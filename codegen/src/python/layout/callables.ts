// The names of a function, a method or a resource, and of all that belongs to it.
import type { InlineObject, ProviderFunction, Resource } from "@purlin/schema";
import { singleValueField } from "../../analysis/methods.js";
import { offeredOutputs } from "../../analysis/provider-settings.js";
import { hasOutputForm } from "../../analysis/type-uses.js";
import { NameScope } from "../../text/name-scope.js";
import { upperFirst } from "../../text/letter-case.js";
import { objectOf } from "../../analysis/object-search.js";
import { className, snakeCase } from "../identifiers.js";
import type { PythonOptions } from "../options.js";
import { fieldsNamed, fieldsOf, objectScope, pythonNames, type Field } from "./fields.js";
import { resultFields } from "./object-uses.js";

export interface ResultLayout {
  readonly name: string;
  readonly object: InlineObject;
  readonly fields: readonly Field[];
}

export interface FunctionLayout {
  readonly function: ProviderFunction;
  /** Dotted, from the package's root. */
  readonly file: string;
  readonly plainName: string | undefined;
  readonly outputName: string | undefined;
  readonly inputs: readonly Field[];
  readonly result: (ResultLayout & { readonly awaitableName: string }) | undefined;
}

export interface MethodLayout {
  readonly function: ProviderFunction;
  readonly name: string;
  readonly inputs: readonly Field[];
  readonly result: ResultLayout | undefined;
  /** The field that it gives in place of its result. */
  readonly lifted: Field | undefined;
}

export interface ResourceMembers {
  readonly inputs: readonly Field[];
  readonly outputs: readonly Field[];
  readonly state: readonly Field[];
  readonly methods: readonly MethodLayout[];
  readonly getName: string | undefined;
}

export interface ResourceLayout extends ResourceMembers {
  readonly resource: Resource;
  readonly file: string;
  readonly name: string;
  readonly argsName: string;
}

/** What Pulumi's base classes keep on a resource. An input or an output of such a name would overwrite it. */
const RESOURCE_ATTRIBUTES = `get_provider pulumi_resource_name pulumi_resource_type pulumi_type translate_input_property
  translate_output_property _aliases _get_providers _internal_init _name _plugin_download_url _protect _provider
  _providers _remote _transformations _type _version`.split(/\s+/);
const ROLE_ATTRIBUTES = { custom: [], component: ["register_outputs"], provider: ["package"] };

export function functionName({ name }: ProviderFunction): string {
  return snakeCase(upperFirst(name));
}

export function layOutFunction(member: ProviderFunction, file: string, exports: NameScope): FunctionLayout {
  const wanted = functionName(member);
  const plainName = member.hasPromiseForm ? exports.claim(wanted) : undefined;
  const outputName = hasOutputForm(member) ? exports.claim(`${wanted}_output`) : undefined;
  const object = resultFields(member);
  const named = member.result?.kind === "value" ? objectOf(member.result.type) : undefined;
  const inFile = new NameScope([plainName ?? "", outputName ?? ""]);
  const name = inFile.claim(className(named?.name ?? `${member.name}Result`));
  return {
    function: member,
    file,
    plainName,
    outputName,
    inputs: fieldsOf(member.inputs?.properties, ["opts"]),
    result: object && { name, awaitableName: `Awaitable${name}`, object, fields: fieldsOf(object.properties) },
  };
}

/** A plain result that is no object travels in an object of one field. */
function wrappedResult({ result }: ProviderFunction): InlineObject | undefined {
  if (result?.kind !== "value" || !result.plain) return undefined;
  return { description: undefined, properties: [singleValueField(result.type)], language: {} };
}

function layOutMethods({ methods }: Resource, scope: NameScope, options: PythonOptions): MethodLayout[] {
  return methods.map(({ name, function: method }) => {
    const declared = resultFields(method);
    const object = declared ?? wrappedResult(method);
    const fields = fieldsOf(object?.properties);
    const lifts = options.liftSingleValueMethodReturns && fields.length === 1 && !method.result?.plain;
    return {
      function: method,
      name: scope.claim(snakeCase(name)),
      inputs: fieldsOf(method.inputs?.properties),
      result: object && { name: scope.claim(className(`${name}Result`)), object, fields },
      lifted: lifts || !declared ? fields[0] : undefined,
    };
  });
}

/** Inputs, outputs and state share one dictionary in Pulumi's runtime, so they share their names. */
export function layOutResourceMembers(resource: Resource, options: PythonOptions): ResourceMembers {
  const { role, inputs } = resource;
  const inherited = role === "component" ? ["urn"] : ["urn", "id"];
  const outputs = offeredOutputs(resource).filter(({ name }) => !inherited.includes(name));
  const state = role === "custom" ? (resource.state?.properties ?? []) : [];
  const scope = objectScope();
  for (const name of [...RESOURCE_ATTRIBUTES, ...ROLE_ATTRIBUTES[role]]) scope.reserve(name);
  const all = [...inputs, ...outputs, ...state];
  // An output such as `ID` must not become the resource's own `id`.
  for (const name of inherited) if (!all.some((property) => property.name === name)) scope.reserve(name);
  const names = pythonNames(all, scope);
  const outputFields = fieldsNamed(outputs, names);
  const methods = layOutMethods(resource, scope, options);
  const onClass = new NameScope([...outputFields, ...methods].map(({ name }) => name));
  return {
    inputs: fieldsNamed(inputs, names, ["resource_name", "opts"]),
    outputs: outputFields,
    state: fieldsNamed(state, names, ["resource_name", "opts", "id"]),
    methods,
    getName: role === "custom" ? onClass.claim("get") : undefined,
  };
}
