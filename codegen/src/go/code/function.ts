import type { ProviderFunction } from "@purlin/schema";
import { docComment } from "../comments.js";
import { privateName, stringLiteral } from "../identifiers.js";
import type { Field } from "../layout/fields.js";
import { resultMap } from "../layout/forms.js";
import { resultObjectOf, type Shape } from "../layout/shapes.js";
import { writeOutput } from "./carriers.js";
import { fieldDefaults, needsDefaults, when, writeDefaultsMethod } from "./defaults.js";
import { markedResult, markedValue } from "./secrets.js";
import { writeAccessors, writeArgsStruct, writePlainStruct } from "./structs.js";
import type { TypeSpeller } from "./type-speller.js";

/** A function's arguments or its result. */
interface Struct {
  readonly name: string;
  readonly fields: readonly Field[];
  readonly hasDefaults: boolean;
  readonly comment: string;
}

export function hasPlainFunction({ hasPromiseForm, result }: ProviderFunction): boolean {
  return hasPromiseForm || !result;
}

class FunctionWriter {
  private readonly name: string;
  private readonly token: string;
  private readonly args: Struct | undefined;
  private readonly result: Struct | undefined;
  /** For a single value: the map that it travels in, and its own shape. */
  private readonly single: { readonly map: Shape; readonly value: Shape } | undefined;
  private readonly outputArgsName: string;
  /** The names of positional arguments. */
  private readonly parameters: readonly string[];

  constructor(
    private readonly types: TypeSpeller,
    private readonly member: ProviderFunction,
  ) {
    const { layout, file } = types;
    const { inputs, positional, result } = member;
    const name = (this.name = layout.names.of(member));
    this.token = stringLiteral(member.token);
    const argsName = positional ? file.claim(`${privateName(name)}Call`) : `${name}Args`;
    this.outputArgsName = positional ? file.claim(`${privateName(name)}OutputCall`) : `${name}OutputArgs`;
    this.args = this.structOf(argsName, inputs);
    this.result = this.structOf(`${name}Result`, resultObjectOf(member));
    const map = result?.kind === "value" && !this.result ? layout.shapeOf(resultMap(result.type)) : undefined;
    this.single = map && { map, value: { leaf: map.leaf, containers: map.containers.slice(0, -1) } };
    this.parameters = positional ? this.args!.fields.map((field) => file.claim(privateName(field.name))) : [];
  }

  write(): void {
    const { types, member, args, result } = this;
    types.file.use("pulumi");
    if (hasPlainFunction(member)) this.writePlainForm();
    for (const { name, fields, hasDefaults, comment } of [args ?? [], result ?? []].flat()) {
      writePlainStruct(types, name, fields, comment);
      if (hasDefaults) writeDefaultsMethod(types, name, fields, "plain");
    }
    if (!member.result) return;
    this.writeOutputForm();
    if (args) writeArgsStruct(types, { ...args, name: this.outputArgsName, element: args.name, hasTags: true });
    if (!result) return;
    writeOutput(types.file, result.name, result.name, result.comment);
    writeAccessors(types, result.name, result.fields);
  }

  private structOf(name: string, object: ProviderFunction["inputs"]): Struct | undefined {
    if (!object) return undefined;
    const hasDefaults = needsDefaults(this.types, object.properties);
    const fields = this.types.layout.fieldsOf(object.properties, hasDefaults ? ["Defaults"] : []);
    return { name, fields, hasDefaults, comment: docComment(object) };
  }

  /** The parameter list, and the statement that gathers positional arguments into `args`. */
  private opening(struct: string, typeOf: (field: Field) => string): { parameters: string; statements: string[] } {
    const fields = this.member.positional ? this.args!.fields : [];
    const own = fields.map((field, index) => `${this.parameters[index]} ${typeOf(field)}`);
    if (this.args && !this.member.positional) own.push(`args ${struct}`);
    const entries = fields.map(({ name }, index) => `${name}: ${this.parameters[index]}`);
    return {
      parameters: ["ctx *pulumi.Context", ...own, "opts ...pulumi.InvokeOption"].join(", "),
      statements: fields.length > 0 ? [`args := ${struct.replace("*", "&")}{${entries.join(", ")}}`] : [],
    };
  }

  private writePlainForm(): void {
    const { types, args, result, single } = this;
    const { parameters, statements } = this.opening(`*${args?.name}`, ({ property, optional }) => {
      return types.plain(types.layout.shapeOf(property.type), optional);
    });
    if (args?.hasDefaults && !this.member.positional)
      statements.push(...when("args == nil", [`args = &${args.name}{}`]));
    if (args?.hasDefaults) statements.push("args = args.Defaults()");
    const call = `${types.internal("Invoke")}(ctx, ${this.token}, ${args ? "args" : "nil"}, &result, opts)`;
    let returns = "error";
    if (result) {
      returns = `(*${result.name}, error)`;
      const value = result.hasDefaults ? "result.Defaults()" : "&result";
      statements.push(
        `var result ${result.name}`,
        ...when(`err := ${call}; err != nil`, ["return nil, err"]),
        `return ${value}, nil`,
      );
    } else if (single) {
      returns = `(${types.plain(single.value)}, error)`;
      statements.push(
        `var result ${types.plain(single.map)}`,
        `err := ${call}`,
        `return ${types.internal("OnlyValue")}(result), err`,
      );
    } else {
      statements.push("var result struct{}", `return ${call}`);
    }
    types.file.func(`${this.name}(${parameters}) ${returns}`, statements, docComment(this.member));
  }

  private writeOutputForm(): void {
    const { types, member, name, args, single } = this;
    const { parameters, statements } = this.opening(this.outputArgsName, ({ property, optional }) => {
      return types.args(property.type, optional);
    });
    if (args?.hasDefaults)
      statements.push(...args.fields.flatMap((field) => fieldDefaults(types, "args", field, "call")));
    const carrier = single ? types.output(single.map) : `${name}ResultOutput`;
    const returns = single ? types.output(single.value) : carrier;
    const call = `${types.internal("InvokeOutput")}(ctx, ${this.token}, ${args ? "args" : "nil"}, ${carrier}{}, opts)`;
    const unwrapped = single ? `.ApplyT(${types.internal("OnlyValue")}[${types.plain(single.value)}])` : "";
    const output = `${call}${unwrapped}.(${returns})`;
    const marked =
      single && member.result?.kind === "value"
        ? markedValue(types, output, member.result.type)
        : markedResult(types, output, this.result!.fields);
    statements.push(`return ${marked}`);
    const description = member.hasPromiseForm
      ? `${name}Output is ${name} with Inputs, and an Output as its result.`
      : member.description;
    types.file.func(`${name}Output(${parameters}) ${returns}`, statements, docComment({ ...member, description }));
  }
}

export function writeFunction(types: TypeSpeller, member: ProviderFunction): void {
  new FunctionWriter(types, member).write();
}
