import { quote } from "../diagnostics.js";
import type { EnumType, EnumValue, ObjectType, Property } from "../model.js";
import { compareDocs, pairUp, type Subject } from "./changes.js";
import { compareProperties, INPUT, OUTPUT, type Sides } from "./properties.js";

/** The SDK upper-cases the first letter, so `small` and `Small` are one member. */
function memberName({ name, value }: EnumValue): string {
  const text = name ?? String(value);
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** Members that would share a name are told apart by their values. */
function keyed({ values }: EnumType): { key: string; member: EnumValue }[] {
  const names = new Set<string>();
  return values.map((member) => {
    const name = memberName(member);
    const key = names.has(name) ? `${name} (${member.value})` : name;
    names.add(name);
    return { key, member };
  });
}

export function compareEnums(owner: Subject, before: EnumType, after: EnumType): void {
  for (const [name, old, current] of pairUp(keyed(before), keyed(after), ({ key }) => key)) {
    const subject = owner.part(`member ${quote(name)} of the ${owner.label}`, "enum");
    if (!current) subject.note("major", "removed", "was removed");
    else if (!old) subject.note("minor", "added", "was added");
    else if (old.member.value === current.member.value) compareDocs(subject, old.member, current.member);
    else
      subject.note(
        "major",
        "type",
        `changed its value from ${quote(old.member.value)} to ${quote(current.member.value)}`,
      );
  }
}

function withRequired({ properties }: ObjectType, required: ReadonlySet<string> | undefined): readonly Property[] {
  return required ? properties.map((property) => ({ ...property, required: required.has(property.name) })) : properties;
}

export function compareObjects(subject: Subject, before: ObjectType, after: ObjectType, sides: Sides): void {
  const keys = ["properties"];
  const differsBySide = [before, after].some((type) => type.requiredInputs ?? type.requiredOutputs);
  if (!differsBySide) {
    return compareProperties(subject, {
      noun: "field",
      keys,
      sides,
      before: before.properties,
      after: after.properties,
    });
  }
  if (sides.input) {
    const [old, current] = [before, after].map((type) => withRequired(type, type.requiredInputs));
    compareProperties(subject, {
      noun: "input field",
      keys,
      sides: { ...sides, ...INPUT },
      before: old,
      after: current,
    });
  }
  if (sides.output) {
    const [old, current] = [before, after].map((type) => withRequired(type, type.requiredOutputs));
    compareProperties(subject, { noun: "output field", keys, sides: OUTPUT, before: old, after: current });
  }
}
