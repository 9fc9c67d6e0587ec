// The .py file of a resource or a function. runtime/_runtime says what each keyword means.
import type { ProviderFunction } from "@purlin/schema";
import { offeredOutputs } from "../../analysis/provider-settings.js";
import { replacePaths } from "../../analysis/replace-paths.js";
import type { FunctionLayout, MethodLayout, ResourceLayout, ResultLayout } from "../layout/callables.js";
import type { PythonOptions } from "../options.js";
import { proseOf, scalar } from "../syntax.js";
import { rawType, type FieldRows } from "./fields.js";
import { definition, flag, keywordArguments, optionalList, optionalScalar, spread } from "./file.js";
import { tableFile, textList, type Keywords } from "./file.js";

function functionTable(
  rows: FieldRows,
  member: ProviderFunction,
  result: ResultLayout | undefined,
  own: Keywords,
): string {
  const single = !result && member.result?.kind === "value" ? member.result.type : undefined;
  const hasSecretField = result?.fields.some(({ property }) => property.secret || rows.holdsSecret(property.type));
  const isSecret = single ? rows.holdsSecret(single) : hasSecretField;
  const keywords = keywordArguments({
    ...own,
    result_name: optionalScalar(result?.name),
    outputs: optionalList(result?.fields.map((field) => rows.ofOutput(field)) ?? []),
    single: flag(single !== undefined),
    single_type: single && rawType(single),
    secret: flag(isSecret && own.plain === undefined),
    deprecated: member.deprecation && scalar(proseOf(member.deprecation)),
  });
  return spread("_runtime.Function(", [scalar(member.token), ...keywords], ")");
}

function methodTable(rows: FieldRows, { function: method, name, inputs, result, lifted }: MethodLayout): string {
  return functionTable(rows, method, result, {
    name: scalar(name),
    inputs: optionalList(inputs.map((field) => rows.ofMethodArgument(field))),
    lifted: optionalScalar(lifted?.name),
    plain: flag(method.result?.plain),
  });
}

export function functionFile(rows: FieldRows, layout: FunctionLayout): string {
  const { function: member, file, plainName, outputName, inputs, result } = layout;
  const table = functionTable(rows, member, result, {
    name: optionalScalar(plainName),
    output_name: optionalScalar(outputName),
    inputs: optionalList(inputs.map((field) => rows.ofArgument(field))),
    awaitable_name: optionalScalar(result?.awaitableName),
  });
  return tableFile(file, [definition("define_function", table)], proseOf(member.description));
}

export function resourceFile(rows: FieldRows, layout: ResourceLayout, { compatibility }: PythonOptions): string {
  const { resource, file, name, argsName, inputs, outputs, state, methods, getName } = layout;
  const { token, role, deprecation } = resource;
  const offered = offeredOutputs(resource);
  const keywords = keywordArguments({
    name: scalar(name),
    args_name: scalar(argsName),
    role: role === "custom" ? undefined : scalar(role),
    inputs: optionalList(inputs.map((field) => rows.ofResourceInput(field, role === "provider"))),
    outputs: optionalList(outputs.map((field) => rows.ofOutput(field))),
    state: optionalList(state.map((field) => rows.ofState(field))),
    get_name: optionalScalar(getName),
    methods: optionalList(methods.map((method) => methodTable(rows, method))),
    aliases: textList(resource.aliases),
    secret_outputs: textList(offered.filter(({ secret }) => secret).map((output) => output.name)),
    replace_on_changes: textList(replacePaths({ ...resource, outputs: offered }, rows.replacements)),
    deprecated: deprecation && compatibility !== "kubernetes20" ? scalar(proseOf(deprecation)) : undefined,
  });
  const table = spread("_runtime.Resource(", [scalar(token), ...keywords], ")");
  return tableFile(file, [definition("define_resource", table)], proseOf(resource.description));
}
