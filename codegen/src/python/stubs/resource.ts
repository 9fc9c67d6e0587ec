import { describedInputs } from "../../analysis/facts.js";
import type { MethodLayout, ResourceLayout } from "../layout/callables.js";
import type { Field } from "../layout/fields.js";
import type { PackageLayout } from "../layout/index.js";
import { declareAttribute, declareInputClass, declareResult, keywordParameters } from "./classes.js";
import { namesOf, readOnly, selfFor, withParameterDocs } from "./classes.js";
import { docText, StubFile } from "./file.js";
import { OUTPUT, propertyText, rawText, type Usage } from "./types.js";

const BASE_CLASSES = { custom: "CustomResource", component: "ComponentResource", provider: "ProviderResource" };
const KEYWORDS: Usage = { form: "args", objects: "either" };

function optionalParameters(file: StubFile, fields: readonly Field[]): string[] {
  return fields.map(
    ({ parameter, property }) => `${parameter}: ${propertyText(file, property, KEYWORDS, true)} = None`,
  );
}

function nameParameter(file: StubFile): string {
  return `resource_name: ${file.builtin("str")}`;
}

function optionsParameter(file: StubFile): string {
  return `opts: ${file.pulumi("ResourceOptions")} | None = None`;
}

function declareConstructors(
  file: StubFile,
  { argsName }: ResourceLayout,
  inputs: readonly Field[],
  doc: string,
): void {
  const [name, options] = [nameParameter(file), optionsParameter(file)];
  file.line(`@${file.typing("overload")}`);
  const keywords = [selfFor(inputs), name, options, ...optionalParameters(file, inputs)];
  file.declareFunction("__init__", keywords, "None", withParameterDocs(doc, inputs));
  file.line(`@${file.typing("overload")}`);
  const args = inputs.some(({ property }) => property.required) ? argsName : `${argsName} | None = None`;
  file.declareFunction("__init__", ["self", name, `args: ${args}`, options], "None");
}

function declareGet(file: StubFile, { name, state }: ResourceLayout, getName: string): void {
  const id = `id: ${file.pulumi("Input")}[${file.builtin("str")}]`;
  const parameters = [nameParameter(file), id, optionsParameter(file), ...optionalParameters(file, state)];
  file.line(`@${file.builtin("staticmethod")}`);
  file.declareFunction(
    getName,
    parameters,
    name,
    "Reads an object that exists by its ID. The stack does not manage it.",
  );
}

function returnedText(
  file: StubFile,
  owner: string,
  { function: { result: declared }, result, lifted }: MethodLayout,
): string {
  if (lifted) return propertyText(file, lifted.property, OUTPUT);
  if (result) return `${owner}.${result.name}`;
  return declared?.kind === "value" ? rawText(file, declared.type) : "None";
}

function declareMethod(file: StubFile, owner: string, method: MethodLayout): void {
  const { function: definition, name, inputs, result } = method;
  if (result) declareResult(file, result);
  const returned = returnedText(file, owner, method);
  const isOutput = definition.result !== undefined && !definition.result.plain;
  const doc = withParameterDocs(docText(definition), inputs);
  file.gap();
  file.declareFunction(
    name,
    keywordParameters(file, inputs, KEYWORDS, false),
    isOutput ? `${file.pulumi("Output")}[${returned}]` : returned,
    doc,
  );
}

export function resourceStub(layout: PackageLayout, member: ResourceLayout): string {
  const { resource, name, argsName, outputs, methods, getName } = member;
  const described = describedInputs(resource);
  const inputs = member.inputs.map((field, index) => ({ ...field, property: described[index]! }));
  const results = methods.flatMap(({ result }) => (result ? [result, ...result.fields] : []));
  const file = new StubFile(layout, member.file, [name, argsName, ...namesOf(inputs, outputs, methods, results)]);
  const doc = docText(resource);
  declareInputClass(file, argsName, `The inputs of ${name}.`, inputs, "args");
  // An editor shows the constructor's text for a call, so the examples are there.
  file.declareClass(`${name}(${file.pulumi(BASE_CLASSES[resource.role])})`, doc.split("\n\n", 1)[0]!, () => {
    for (const field of outputs) {
      const type = `${file.pulumi("Output")}[${propertyText(file, field.property, OUTPUT)}]`;
      declareAttribute(file, field, readOnly(file, type), "output");
    }
    file.gap();
    declareConstructors(file, member, inputs, doc);
    if (getName) declareGet(file, member, getName);
    for (const method of methods) declareMethod(file, name, method);
  });
  return file.text();
}
