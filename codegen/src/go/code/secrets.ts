// Marks what the schema calls secret. A value's shape is known only at run time, so a helper follows paths in it.
import type { Property, Type } from "@purlin/schema";
import { secretStepsIn, type Step } from "../../analysis/secret-paths.js";
import type { GoFile } from "../file.js";
import { stringLiteral } from "../identifiers.js";
import type { Field } from "../layout/fields.js";
import { Level } from "../layout/forms.js";
import { when } from "./defaults.js";
import { needsPointer, type TypeSpeller } from "./type-speller.js";

const MARKING = `var (
	anyType   = reflect.TypeFor[any]()
	inputType = reflect.TypeFor[pulumi.Input]()
)

// MarkSecrets returns a copy in which what the paths lead to is secret. A step is a field's name in the schema, or
// "*" for every element. An Output on the way becomes secret as a whole, if it holds such a value.
func MarkSecrets[T any](value T, paths [][]string) T {
	markSlot(reflect.ValueOf(&value).Elem(), paths)
	return value
}

func markSlot(slot reflect.Value, paths [][]string) {
	if len(paths) == 0 || slot.IsZero() {
		return
	}
	value := slot.Interface()
	if _, isResource := value.(pulumi.Resource); isResource && !endsHere(paths) {
		return
	}
	var marked reflect.Value
	if output, isOutput := value.(pulumi.Output); endsHere(paths) && slot.Type().Implements(inputType) {
		marked = reflect.ValueOf(pulumi.ToSecret(value))
	} else if isOutput {
		marked = reflect.ValueOf(markOutput(output, paths))
	} else {
		marked = markedCopy(reflect.ValueOf(value), paths)
	}
	if marked.Type().AssignableTo(slot.Type()) {
		slot.Set(marked)
	}
}

func markedCopy(value reflect.Value, paths [][]string) reflect.Value {
	copied := reflect.New(value.Type()).Elem()
	copied.Set(value)
	switch {
	case value.IsZero():
	case value.Kind() == reflect.Pointer:
		copied.Set(reflect.New(value.Type().Elem()))
		copied.Elem().Set(markedCopy(value.Elem(), paths))
	case value.Kind() == reflect.Struct:
		for index := range value.NumField() {
			markSlot(copied.Field(index), belowField(paths, value.Type().Field(index)))
		}
	case value.Kind() == reflect.Slice:
		copied.Set(reflect.AppendSlice(reflect.MakeSlice(value.Type(), 0, value.Len()), value))
		for index := range value.Len() {
			markSlot(copied.Index(index), below(paths, "*"))
		}
	case value.Kind() == reflect.Map:
		copied.Set(reflect.MakeMap(value.Type()))
		for _, key := range value.MapKeys() {
			element := reflect.New(value.Type().Elem()).Elem()
			element.Set(value.MapIndex(key))
			markSlot(element, below(paths, key.String()))
			copied.SetMapIndex(key, element)
		}
	}
	return copied
}

func markOutput(output pulumi.Output, paths [][]string) pulumi.Output {
	secret := pulumi.ToSecret(output)
	if reflect.TypeOf(secret) != reflect.TypeOf(output) {
		return secret
	}
	// ApplyT takes the type of its result from the signature.
	signature := reflect.FuncOf([]reflect.Type{anyType}, []reflect.Type{reflect.TypeOf(output)}, false)
	choose := reflect.MakeFunc(signature, func(known []reflect.Value) []reflect.Value {
		if holdsSecret(known[0], paths) {
			return []reflect.Value{reflect.ValueOf(secret)}
		}
		return []reflect.Value{reflect.ValueOf(output)}
	})
	return output.ApplyT(choose.Interface())
}

func holdsSecret(value reflect.Value, paths [][]string) bool {
	if len(paths) == 0 || value.IsZero() {
		return false
	}
	holds := endsHere(paths)
	switch value.Kind() {
	case reflect.Pointer, reflect.Interface:
		holds = holds || holdsSecret(value.Elem(), paths)
	case reflect.Struct:
		for index := range value.NumField() {
			holds = holds || holdsSecret(value.Field(index), belowField(paths, value.Type().Field(index)))
		}
	case reflect.Slice:
		for index := range value.Len() {
			holds = holds || holdsSecret(value.Index(index), below(paths, "*"))
		}
	case reflect.Map:
		for _, key := range value.MapKeys() {
			holds = holds || holdsSecret(value.MapIndex(key), below(paths, key.String()))
		}
	}
	return holds
}

func endsHere(paths [][]string) bool {
	return slices.ContainsFunc(paths, func(path []string) bool { return len(path) == 0 })
}

func below(paths [][]string, key string) (rest [][]string) {
	for _, path := range paths {
		if len(path) > 0 && (path[0] == key || path[0] == "*") {
			rest = append(rest, path[1:])
		}
	}
	return rest
}

func belowField(paths [][]string, field reflect.StructField) [][]string {
	name, isSent := field.Tag.Lookup("pulumi")
	if !isSent || !field.IsExported() {
		return nil
	}
	return below(paths, name)
}`;

export function callsSecretHelpers(code: string): boolean {
  return code.includes(".MarkSecrets(");
}

export function writeSecretHelpers(file: GoFile): void {
  file.use("pulumi", "reflect", "slices");
  file.add(MARKING);
}

function marked(types: TypeSpeller, value: string, paths: readonly Step[][]): string {
  if (paths.length === 0) return value;
  const stepText = (step: Step): string => stringLiteral(step.kind === "field" ? step.name : "*");
  const lists = new Set(paths.map((path) => `{${path.map(stepText).join(", ")}}`));
  return `${types.internal("MarkSecrets")}(${value}, [][]string{${[...lists].join(", ")}})`;
}

/** An Output of this type, which is secret if it holds a secret field. */
export function markedValue(types: TypeSpeller, output: string, type: Type): string {
  return marked(types, output, secretStepsIn(type, types.layout.secretHolders));
}

/** The same for an Output of a struct with these fields. */
export function markedResult(types: TypeSpeller, output: string, fields: readonly Field[]): string {
  const pathsOf = ({ name, secret, type }: Property): Step[][] => {
    const inner = secret ? [[]] : secretStepsIn(type, types.layout.secretHolders);
    return inner.map((path) => [{ kind: "field", name }, ...path]);
  };
  const paths = fields.flatMap(({ property }) => pathsOf(property));
  return marked(types, output, paths);
}

function wholeMark(types: TypeSpeller, target: string, { property, optional }: Field): string[] {
  const shape = types.layout.shapeOf(property.type);
  const isIndirect = optional && needsPointer(shape) && types.lacksPointer(shape, Level.input);
  const type = types.args(property.type, optional && !isIndirect);
  const value = isIndirect
    ? `${types.internal("Pointer")}(pulumi.ToSecret(*${target}).(${type}))`
    : `pulumi.ToSecret(${target}).(${type})`;
  return when(`${target} != nil`, [`${target} = ${value}`]);
}

/** Statements for the fields of an `Args` struct. */
export function secretMarks(types: TypeSpeller, struct: string, fields: readonly Field[]): string[] {
  return fields.flatMap((field) => {
    const [target, { secret, type }] = [`${struct}.${field.name}`, field.property];
    if (secret && !type.plain) return wholeMark(types, target, field);
    const value = markedValue(types, target, type);
    return value === target ? [] : [`${target} = ${value}`];
  });
}
