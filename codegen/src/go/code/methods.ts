import type { Method, ProviderFunction, Resource } from "@purlin/schema";
import { singleValueField } from "../../analysis/methods.js";
import { NameScope } from "../../text/name-scope.js";
import { docComment } from "../comments.js";
import { exportedName, privateName, stringLiteral } from "../identifiers.js";
import { accessorNames, conversionsTo, type Field } from "../layout/fields.js";
import { resultObjectOf } from "../layout/shapes.js";
import { writeBareOutput } from "./carriers.js";
import { when } from "./defaults.js";
import { markedResult, secretMarks } from "./secrets.js";
import { writeAccessors, writeArgsStruct, writePlainStruct, writeWireStruct } from "./structs.js";
import type { TypeSpeller } from "./type-speller.js";

interface Result {
  /** Of its plain struct. */
  readonly name: string;
  readonly fields: readonly Field[];
  /** The method returns the only field, and not the struct. */
  readonly isUnwrapped: boolean;
}

/** As in Pulumi, a single value that is not plain is not returned. */
function resultOf({ layout }: TypeSpeller, method: Method): Result | undefined {
  const { result } = method.function;
  const [name, object] = [`${layout.names.of(method)}Result`, resultObjectOf(method.function)];
  if (object) {
    const isUnwrapped =
      Boolean(layout.options.liftSingleValueMethodReturns) && !result?.plain && object.properties.length === 1;
    return { name: isUnwrapped ? privateName(name) : name, fields: layout.fieldsOf(object.properties), isUnwrapped };
  }
  if (result?.kind !== "value" || !result.plain) return undefined;
  return { name, fields: layout.fieldsOf([singleValueField(result.type)]), isUnwrapped: true };
}

function callOf(
  types: TypeSpeller,
  member: ProviderFunction,
  result: Result | undefined,
): { returns: string; body: string[] } {
  const inputs = member.inputs!.properties.length > 0 ? "args" : "nil";
  const carrier = result ? `${result.name}Output` : "pulumi.AnyOutput";
  const words = `ctx, ${stringLiteral(member.token)}, ${inputs}, ${carrier}{}, r`;
  if (!result) return { returns: "error", body: [`_, err := ${types.internal("Call")}(${words})`, "return err"] };
  const only = result.isUnwrapped ? result.fields[0]! : undefined;
  const shape = only && types.layout.shapeOf(only.property.type);
  if (member.result?.plain) {
    const call = `${types.internal("CallPlain")}(${words}, "${only?.name ?? ""}", reflect.ValueOf(&result), &err)`;
    return {
      returns: `(result ${shape ? types.plain(shape) : result.name}, err error)`,
      body: [call, "return result, err"],
    };
  }
  const output = shape ? types.output(shape, only.optional) : carrier;
  const accessor = only ? `.${accessorNames([only], conversionsTo(result.name))[0]}()` : "";
  const body = [
    `out, err := ${types.internal("Call")}(${words})`,
    ...when("err != nil", [`return ${output}{}, err`]),
    `return ${markedResult(types, `out.(${carrier})`, result.fields)}${accessor}, nil`,
  ];
  return { returns: `(${output}, error)`, body };
}

function writeMethod(types: TypeSpeller, receiver: string, name: string, method: Method): void {
  const { file, layout } = types;
  const [stem, result] = [layout.names.of(method), resultOf(types, method)];
  const fields = layout.fieldsOf(method.function.inputs!.properties);
  const { returns, body } = callOf(types, method.function, result);
  const parameters = `ctx *pulumi.Context${fields.length > 0 ? `, args *${stem}Args` : ""}`;
  // A plain result cannot be secret, as one that is made from a secret would be.
  const marks = method.function.result?.plain ? [] : when("args != nil", secretMarks(types, "args", fields));
  file.func(`(r *${receiver}) ${name}(${parameters}) ${returns}`, [...marks, ...body], docComment(method.function));
  if (fields.length > 0) {
    const [element, comment] = [
      `${privateName(stem)}Args`,
      `// ${stem}Args are the arguments of ${receiver}.${name}.\n`,
    ];
    writeArgsStruct(types, { name: `${stem}Args`, element, fields, comment });
    writeWireStruct(types, element, fields);
  }
  if (!result) return;
  writePlainStruct(types, result.name, result.fields, docComment(resultObjectOf(method.function) ?? {}));
  writeBareOutput(file, result.name, result.name);
  writeAccessors(types, result.name, result.fields);
}

/** `taken` are the names of the resource's fields and other methods. */
export function writeMethods(types: TypeSpeller, resource: Resource, taken: readonly string[]): void {
  const scope = new NameScope([...taken, "ID", "URN", "GetProvider", "ElementType"]);
  for (const method of resource.methods) {
    writeMethod(types, types.member(resource), scope.claim(exportedName(method.name)), method);
  }
}
