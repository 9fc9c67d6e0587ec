import type { Property } from "@purlin/schema";
import type { Form } from "../../analysis/type-uses.js";
import type { PackageLayout } from "../layout/index.js";
import type { FunctionLayout } from "../layout/members.js";
import { parameterNames } from "../layout/parameters.js";
import { DeclarationFile } from "./file.js";
import { writeInterface } from "./interfaces.js";
import { finishWithTypes } from "./named-types.js";
import { propertyType, typeText } from "./types.js";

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

function writeSignature(file: DeclarationFile, layout: FunctionLayout, form: Form): void {
  const { result } = layout.function;
  const names = form === "plain" ? layout.promiseNames : layout.outputNames;
  const options = `opts?: ${file.sdk}.${form === "plain" ? "InvokeOptions" : "InvokeOutputOptions"}`;
  const value = result?.kind === "value" ? typeText(file, result.type, "output") : (layout.resultName ?? "void");
  const returned = `${form === "plain" ? "Promise" : `${file.sdk}.Output`}<${value}>`;
  const list = [...parameters(file, layout, form), options].join(", ");
  file.gap();
  file.doc(layout.function);
  file.line(`export declare function ${names[0]}(${list}): ${returned};`);
  file.exportAliases(names);
}

export function declareFunction(packageLayout: PackageLayout, layout: FunctionLayout): string {
  const { promiseNames, outputNames, argsName, outputArgsName, resultName } = layout;
  const { inputs, result } = layout.function;
  const declared = [...promiseNames, ...outputNames, argsName ?? "", outputArgsName ?? "", resultName ?? ""];
  const file = new DeclarationFile(packageLayout, layout.path, declared);
  if (promiseNames.length > 0) writeSignature(file, layout, "plain");
  if (outputNames.length > 0) writeSignature(file, layout, "args");
  if (inputs && argsName) writeInterface(file, argsName, inputs, "plain");
  if (inputs && outputArgsName) writeInterface(file, outputArgsName, inputs, "args");
  if (result?.kind === "inline" && resultName) {
    writeInterface(file, resultName, result.object, "output", { readonly: true });
  }
  return finishWithTypes(file);
}
