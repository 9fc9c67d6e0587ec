import type { FunctionLayout } from "../layout/members.js";
import { parameterNames } from "../layout/parameters.js";
import { functionDefinition } from "./definitions.js";
import { CodeFile } from "./file.js";
import type { Shapes } from "./shapes.js";

function writeForm(file: CodeFile, layout: FunctionLayout, helper: "invoke" | "invokeOutput"): void {
  const names = helper === "invoke" ? layout.promiseNames : layout.outputNames;
  if (names.length === 0) return;
  const { positional, inputs } = layout.function;
  const takesArgs = (helper === "invoke" ? layout.argsName : layout.outputArgsName) !== undefined;
  let parameters = takesArgs ? ["args"] : [];
  let args = takesArgs ? "args" : "undefined";
  if (positional && inputs) {
    parameters = parameterNames(inputs.properties);
    const entries = inputs.properties.map(({ name }, index) => `${file.key(name)}: ${parameters[index]}`);
    args = `{ ${entries.join(", ")} }`;
  }
  const targets = names.map((name) => `exports.${name} = `).join("");
  const call = `${file.importUtilities()}.${helper}(definition, ${args}, opts)`;
  file.line(`${targets}(${[...parameters, "opts"].join(", ")}) => ${call};`);
}

export function functionCode(shapes: Shapes, layout: FunctionLayout): string {
  const file = new CodeFile(layout.path);
  const name = layout.promiseNames.at(-1) ?? layout.outputNames[0]!;
  file.paragraph(`const definition = ${file.literal(functionDefinition(shapes, layout.function, name))};`);
  file.gap();
  writeForm(file, layout, "invoke");
  writeForm(file, layout, "invokeOutput");
  return file.text();
}
