import { parameterNames } from "../declarations/function.js";
import type { FunctionLayout } from "../layout/members.js";
import { literal } from "../text/literal.js";
import { propertyKey } from "../text/names.js";
import { functionDefinition } from "./definitions.js";
import { codeFile, requireUtilities } from "./file.js";
import type { Shapes } from "./shapes.js";

function formText(layout: FunctionLayout, names: readonly string[], helper: string, takesArgs: boolean): string {
  if (names.length === 0) return "";
  const { positional, inputs } = layout.function;
  let parameters = takesArgs ? ["args"] : [];
  let args = takesArgs ? "args" : "undefined";
  if (positional && inputs) {
    parameters = parameterNames(inputs.properties);
    args = `{ ${inputs.properties.map(({ name }, index) => `${propertyKey(name)}: ${parameters[index]}`).join(", ")} }`;
  }
  const targets = names.map((name) => `exports.${name} = `).join("");
  return `${targets}(${[...parameters, "opts"].join(", ")}) => utilities.${helper}(definition, ${args}, opts);\n`;
}

export function functionCode(shapes: Shapes, layout: FunctionLayout): string {
  const { promiseNames, outputNames } = layout;
  const name = promiseNames.at(-1) ?? outputNames[0]!;
  return codeFile([
    requireUtilities(layout.path),
    `const definition = ${literal(functionDefinition(shapes, layout.function, name))};\n`,
    formText(layout, promiseNames, "invoke", layout.argsName !== undefined) +
      formText(layout, outputNames, "invokeOutput", layout.outputArgsName !== undefined),
  ]);
}
