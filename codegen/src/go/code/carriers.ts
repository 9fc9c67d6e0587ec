// The Input and Output types that carry a value, and the methods that the runtime looks for on them.
import type { NamedTarget } from "../../analysis/type-uses.js";
import type { GoFile } from "../file.js";
import { Level } from "../layout/forms.js";
import type { Container } from "../layout/shapes.js";
import { containerType, type TypeSpeller } from "./type-speller.js";

export function writeElementType(file: GoFile, receiver: string, element: string): void {
  file.use("reflect");
  file.func(`(${receiver}) ElementType() reflect.Type`, [`return reflect.TypeOf((*${element})(nil)).Elem()`]);
}

/** `ToXOutput`, and `ToXOutputWithContext` with this body. `stem` may have its package's name before it. */
export function writeConversion(
  file: GoFile,
  variable: string,
  receiver: string,
  stem: string,
  body: readonly string[],
): void {
  file.use("context", "pulumi");
  const method = `To${stem.slice(stem.indexOf(".") + 1)}Output`;
  const start = `(${variable} ${receiver}) ${method}`;
  file.func(`${start}() ${stem}Output`, [`return ${variable}.${method}WithContext(context.Background())`]);
  file.func(`${start}WithContext(ctx context.Context) ${stem}Output`, body);
}

/** `example` is a value of it, which the runtime uses to pass inputs to components. */
export function writeInputInterface(
  { file, layout }: TypeSpeller,
  stem: string,
  example: string,
  accepted: string,
): void {
  file.use("context", "pulumi", "reflect");
  const methods = `\tTo${stem}Output() ${stem}Output\n\tTo${stem}OutputWithContext(context.Context) ${stem}Output\n`;
  file.add(
    `type ${stem}Input interface {\n\tpulumi.Input\n\n${methods}}`,
    `// ${stem}Input accepts ${accepted} and ${stem}Output.\n`,
  );
  if (layout.options.disableInputTypeRegistrations) return;
  file.atInit(`pulumi.RegisterInputType(reflect.TypeOf((*${stem}Input)(nil)).Elem(), ${example})`);
}

/** Makes `receiver` an implementation of the stem's Input. */
export function writeInputMethods(file: GoFile, receiver: string, stem: string, element: string): void {
  writeElementType(file, receiver, element);
  writeConversion(file, "i", receiver, stem, [`return pulumi.ToOutputWithContext(ctx, i).(${stem}Output)`]);
}

export function writeBareOutput(file: GoFile, stem: string, element: string, comment = ""): void {
  file.use("pulumi");
  file.add(`type ${stem}Output struct{ *pulumi.OutputState }`, comment);
  writeElementType(file, `${stem}Output`, element);
  file.atInit(`pulumi.RegisterOutputType(${stem}Output{})`);
}

export function writeOutput(file: GoFile, stem: string, element: string, comment = ""): void {
  writeBareOutput(file, stem, element, comment);
  file.use("context");
  file.func(`(o ${stem}Output) To${stem}Output() ${stem}Output`, ["return o"]);
  file.func(`(o ${stem}Output) To${stem}OutputWithContext(ctx context.Context) ${stem}Output`, ["return o"]);
}

export function writeOutputToPointer(file: GoFile, name: string, pointer: string): void {
  writeConversion(file, "o", `${name}Output`, pointer, [
    `return o.ApplyTWithContext(ctx, func(_ context.Context, v ${name}) *${name} {`,
    "\treturn &v",
    `}).(${pointer}Output)`,
  ]);
}

export function writePointerOutput(file: GoFile, name: string, pointer: string): void {
  writeOutput(file, pointer, `*${name}`);
  file.func(`(o ${pointer}Output) Elem() ${name}Output`, [
    `return o.ApplyT(func(v *${name}) (value ${name}) {`,
    "\tif v != nil {",
    "\t\tvalue = *v",
    "\t}",
    "\treturn value",
    `}).(${name}Output)`,
  ]);
}

function writeContainer(types: TypeSpeller, member: NamedTarget, form: string, level: Level): void {
  const { file } = types;
  const containers = form.match(/Array|Map/g) as Container[];
  const [outer, inner] = [containers.at(-1)!, { leaf: member, containers: containers.slice(0, -1) }];
  const [stem, element] = [types.member(member, form), types.plain(inner)];
  const whole = containerType(outer, element);
  if (level === Level.input) {
    const item = member.kind === "enum" && containers.length === 1 ? element : types.carrier(inner, "Input");
    writeInputInterface(types, stem, `${stem}{}`, stem);
    file.add(`type ${stem} ${containerType(outer, item)}`);
    writeInputMethods(file, stem, stem, whole);
  }
  writeOutput(file, stem, whole);
  const [method, key, keyType] =
    outer === "Array" ? ["Index(i pulumi.IntInput)", "i", "int"] : ["MapIndex(k pulumi.StringInput)", "k", "string"];
  file.func(`(o ${stem}Output) ${method} ${types.output(inner)}`, [
    `return pulumi.All(o, ${key}).ApplyT(func(vs []interface{}) ${element} {`,
    `\treturn vs[0].(${whole})[vs[1].(${keyType})]`,
    `}).(${types.output(inner)})`,
  ]);
}

export function writeContainers(types: TypeSpeller, member: NamedTarget): void {
  const forms = types.layout.forms.formsOf(member);
  for (const form of [...forms.keys()].sort()) {
    if (form !== "" && form !== "Ptr") writeContainer(types, member, form, forms.get(form)!);
  }
}
