import type { FunctionLayout } from "../layout/callables.js";
import type { PackageLayout } from "../layout/index.js";
import { declareResult, namesOf, withParameterDocs } from "./classes.js";
import { docText, StubFile } from "./file.js";
import { propertyText, rawText } from "./types.js";

export function functionStub(layout: PackageLayout, member: FunctionLayout): string {
  const { function: definition, plainName, outputName, inputs, result } = member;
  const declared = [plainName, outputName, result?.name, result?.awaitableName].filter((name) => name !== undefined);
  const file = new StubFile(layout, member.file, [...declared, ...namesOf(result?.fields ?? [])]);
  if (result) {
    declareResult(file, result);
    const generator = `${file.use("collections.abc", "Generator")}[${file.typing("Any")}, None, ${result.name}]`;
    file.declareClass(`${result.awaitableName}(${result.name})`, "", () =>
      file.declareFunction("__await__", ["self"], generator),
    );
  }
  const single = !result && definition.result?.kind === "value" ? rawText(file, definition.result.type) : "None";
  const doc = withParameterDocs(docText(definition), inputs);
  const types = inputs.map(({ property }) => propertyText(file, property, { form: "plain", objects: "either" }, true));
  const declare = (name: string, wrap: (type: string) => string, options: string, returned: string): void => {
    const parameters = inputs.map(({ parameter }, index) => `${parameter}: ${wrap(types[index]!)} = None`);
    file.gap();
    file.declareFunction(name, [...parameters, `opts: ${options} | None = None`], returned, doc);
  };
  const options = file.pulumi("InvokeOptions");
  if (plainName) declare(plainName, (type) => type, options, result?.awaitableName ?? single);
  if (outputName) {
    const output = `${file.pulumi("Output")}[${result?.name ?? single}]`;
    declare(
      outputName,
      (type) => `${file.pulumi("Input")}[${type}]`,
      `${options} | ${file.pulumi("InvokeOutputOptions")}`,
      output,
    );
  }
  return file.text();
}
