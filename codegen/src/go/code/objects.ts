import type { ObjectType } from "@purlin/schema";
import { docComment } from "../comments.js";
import { privateName } from "../identifiers.js";
import { Level } from "../layout/forms.js";
import { writeContainers, writeConversion, writeInputInterface, writeInputMethods } from "./carriers.js";
import { writeOutput, writeOutputToPointer, writePointerOutput } from "./carriers.js";
import { writeDefaultsMethod } from "./defaults.js";
import { writeAccessors, writeArgsStruct, writePlainStruct, writePointerAccessors } from "./structs.js";
import type { TypeSpeller } from "./type-speller.js";

function writePointerInput(types: TypeSpeller, name: string, pointer: string): void {
  const { file } = types;
  const value = `${privateName(pointer)}Value`;
  writeConversion(file, "i", `${name}Args`, pointer, [
    `return i.To${name}OutputWithContext(ctx).To${pointer}OutputWithContext(ctx)`,
  ]);
  writeInputInterface(types, pointer, `${name}Args{}`, `nil, ${name}Args, ${name}Output`);
  file.add(`type ${value} ${name}Args`);
  // The runtime panics when it is asked to send the pointer itself.
  file.func(`${pointer}(v *${name}Args) ${pointer}Input`, [`return (*${value})(v).To${pointer}Output()`]);
  writeInputMethods(file, `*${value}`, pointer, `*${name}`);
}

export function writeObject(types: TypeSpeller, object: ObjectType): void {
  const { file, layout } = types;
  const [name, pointer] = [layout.names.of(object), layout.names.ofForm(object, "Ptr")];
  const [fields, comment] = [layout.objectFields(object), docComment(object)];
  const hasPointerInput = layout.levelOf(object, "Ptr") === Level.input;
  writePlainStruct(types, name, fields, comment);
  if (layout.hasDefaults(object)) writeDefaultsMethod(types, name, fields, "plain");
  if (layout.levelOf(object, "") === Level.plain) return;

  if (layout.levelOf(object, "") === Level.input) {
    writeInputInterface(types, name, `${name}Args{}`, `${name}Args`);
    writeArgsStruct(types, { name: `${name}Args`, element: name, fields, comment, hasTags: true });
    if (layout.hasDefaults(object)) writeDefaultsMethod(types, `${name}Args`, fields, "object");
    writeConversion(file, "i", `${name}Args`, name, [`return pulumi.ToOutputWithContext(ctx, i).(${name}Output)`]);
    if (hasPointerInput) writePointerInput(types, name, pointer!);
  }
  writeOutput(file, name, name, comment);
  if (hasPointerInput) writeOutputToPointer(file, name, pointer!);
  writeAccessors(types, name, fields, pointer);
  if (pointer) {
    writePointerOutput(file, name, pointer);
    writePointerAccessors(types, name, fields, pointer);
  }
  writeContainers(types, object);
}
