import type { Property } from "@purlin/schema";
import type { PackageLayout } from "../layout/index.js";
import type { FunctionLayout } from "../layout/members.js";
import type { Form } from "../layout/type-uses.js";
import { docComment } from "../text/docs.js";
import { identifier, NameScope } from "../text/names.js";
import { DeclarationFile } from "./file.js";
import { finishWithTypes } from "./named-types.js";
import { interfaceText, propertyType, typeText } from "./types.js";

export function parameterNames(properties: readonly Property[]): string[] {
  const scope = new NameScope(["opts", "utilities", "definition"]);
  return properties.map(({ name }) => scope.claim(identifier(name)));
}

function positionalParameters(file: DeclarationFile, properties: readonly Property[], form: Form): string[] {
  const names = parameterNames(properties);
  const lastRequired = properties.findLastIndex(({ required }) => required);
  return properties.map((property, index) => {
    const type = propertyType(file, property, form, !property.required);
    return `${names[index]}${index > lastRequired ? "?" : ""}: ${type}`;
  });
}

function parameters(file: DeclarationFile, layout: FunctionLayout, form: Form): string[] {
  const { inputs, positional } = layout.function;
  if (positional) return positionalParameters(file, inputs!.properties, form);
  const argsName = form === "plain" ? layout.argsName : layout.outputArgsName;
  const needsArgs = inputs?.properties.some(({ required }) => required);
  return argsName ? [`args${needsArgs ? "" : "?"}: ${argsName}`] : [];
}

/** `export { _delete as delete }`, for a name that cannot be declared. */
export function aliasExports([declared, ...aliases]: readonly string[]): string {
  return aliases.map((alias) => `export { ${declared} as ${alias} };\n`).join("");
}

function signature(file: DeclarationFile, layout: FunctionLayout, form: Form): string {
  const { result } = layout.function;
  const names = form === "plain" ? layout.promiseNames : layout.outputNames;
  const options = `opts?: ${file.sdk}.${form === "plain" ? "InvokeOptions" : "InvokeOutputOptions"}`;
  const value = result?.kind === "value" ? typeText(file, result.type, "output") : (layout.resultName ?? "void");
  const returned = `${form === "plain" ? "Promise" : `${file.sdk}.Output`}<${value}>`;
  const list = [...parameters(file, layout, form), options].join(", ");
  return `export declare function ${names[0]}(${list}): ${returned};\n${aliasExports(names)}`;
}

export function declareFunction(packageLayout: PackageLayout, layout: FunctionLayout): string {
  const { promiseNames, outputNames, argsName, outputArgsName, resultName } = layout;
  const { inputs, result, description, deprecation } = layout.function;
  const declared = [...promiseNames, ...outputNames, argsName ?? "", outputArgsName ?? "", resultName ?? ""];
  const file = new DeclarationFile(packageLayout, layout.path, declared);
  const doc = docComment("", description, deprecation);
  if (promiseNames.length > 0) file.add(doc + signature(file, layout, "plain"));
  if (outputNames.length > 0) file.add(doc + signature(file, layout, "args"));
  if (inputs && argsName) file.add(interfaceText(file, argsName, inputs, "plain"));
  if (inputs && outputArgsName) file.add(interfaceText(file, outputArgsName, inputs, "args"));
  if (result?.kind === "inline" && resultName) {
    file.add(interfaceText(file, resultName, result.object, "output", { readonly: true }));
  }
  return finishWithTypes(file);
}
