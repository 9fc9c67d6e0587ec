import type { EnumType } from "@purlin/schema";
import { docComment } from "../comments.js";
import { alignedRows, type GoFile } from "../file.js";
import { privateName, scalarLiteral } from "../identifiers.js";
import { Level } from "../layout/forms.js";
import { RUNTIME_STEMS } from "../layout/names.js";
import { writeContainers, writeConversion, writeInputInterface, writeInputMethods } from "./carriers.js";
import { writeOutput, writeOutputToPointer, writePointerOutput } from "./carriers.js";
import { PRIMITIVE_TYPES, type TypeSpeller } from "./type-speller.js";

interface EnumNames {
  readonly name: string;
  /** The stem of its Ptr form. */
  readonly pointer: string;
  /** Such as `float64`, and `Float64`. */
  readonly primitive: string;
  readonly runtimeStem: string;
}

/** An enum's value is its own Input, and one of its primitive type too. */
function writeInputs(types: TypeSpeller, { name, pointer, primitive, runtimeStem }: EnumNames, example: string): void {
  const { file } = types;
  writeInputInterface(types, name, example, `the constants of ${name}`);
  writeInputMethods(file, name, name, name);
  writeConversion(file, "i", name, pointer, [
    `return i.To${name}OutputWithContext(ctx).To${pointer}OutputWithContext(ctx)`,
  ]);
  for (const stem of [runtimeStem, `${runtimeStem}Ptr`]) {
    writeConversion(file, "i", name, `pulumi.${stem}`, [
      `return pulumi.${runtimeStem}(i).To${stem}OutputWithContext(ctx)`,
    ]);
  }
  const value = `${privateName(pointer)}Value`;
  writeInputInterface(types, pointer, example, `nil, the constants of ${name}`);
  file.add(`type ${value} ${primitive}`);
  file.func(`${pointer}(v ${primitive}) ${pointer}Input`, [`return (*${value})(&v)`]);
  writeInputMethods(file, `*${value}`, pointer, `*${name}`);
}

function writeOutputs(file: GoFile, { name, pointer, primitive, runtimeStem }: EnumNames): void {
  const stem = `pulumi.${runtimeStem}`;
  writeOutput(file, name, name);
  writeOutputToPointer(file, name, pointer);
  writeConversion(file, "o", `${name}Output`, stem, [
    `return o.ApplyTWithContext(ctx, func(_ context.Context, v ${name}) ${primitive} {`,
    `\treturn ${primitive}(v)`,
    `}).(${stem}Output)`,
  ]);
  writeConversion(file, "o", `${name}Output`, `${stem}Ptr`, [
    `return o.To${runtimeStem}OutputWithContext(ctx).To${runtimeStem}PtrOutputWithContext(ctx)`,
  ]);
  writePointerOutput(file, name, pointer);
  writeConversion(file, "o", `${pointer}Output`, `${stem}Ptr`, [
    `return o.ApplyTWithContext(ctx, func(_ context.Context, v *${name}) *${primitive} {`,
    `\treturn (*${primitive})(v)`,
    `}).(${stem}PtrOutput)`,
  ]);
}

export function writeEnum(types: TypeSpeller, type: EnumType): void {
  const { file, layout } = types;
  const [name, primitive] = [layout.names.of(type), PRIMITIVE_TYPES[type.primitive]];
  const rows = type.values.map((member) => {
    return {
      comment: docComment(member),
      cells: [layout.names.of(member), `= ${name}(${scalarLiteral(member.value)})`],
    };
  });
  file.add(`type ${name} ${primitive}`, docComment(type));
  file.add(`const (\n${alignedRows(rows)})`);
  const level = layout.levelOf(type, "");
  if (level === Level.plain) return;
  const names = {
    name,
    pointer: layout.names.ofForm(type, "Ptr")!,
    primitive,
    runtimeStem: RUNTIME_STEMS[type.primitive],
  };
  if (level === Level.input) writeInputs(types, names, layout.names.of(type.values[0]!));
  writeOutputs(file, names);
  writeContainers(types, type);
}
