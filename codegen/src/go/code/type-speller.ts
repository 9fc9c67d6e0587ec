// How one file spells the types of a schema.
import type { Type } from "@purlin/schema";
import type { NamedTarget } from "../../analysis/type-uses.js";
import type { GoFile } from "../file.js";
import { Level } from "../layout/forms.js";
import type { Layout } from "../layout/index.js";
import { RUNTIME_STEMS } from "../layout/names.js";
import type { Builtin, Container, Shape } from "../layout/shapes.js";

export const PRIMITIVE_TYPES = { string: "string", integer: "int", number: "float64", boolean: "bool" } as const;
const BUILTIN_STEMS: Record<Builtin, string> = {
  ...RUNTIME_STEMS,
  any: "",
  asset: "AssetOrArchive",
  archive: "Archive",
};

export function containerType(container: Container, element: string): string {
  return (container === "Array" ? "[]" : "map[string]") + element;
}

/** Whether an optional one is a pointer. All others can be nil as they are. */
export function needsPointer({ leaf, containers }: Shape): boolean {
  return containers.length === 0 && (typeof leaf === "string" ? leaf in PRIMITIVE_TYPES : leaf.kind !== "resource");
}

export class TypeSpeller {
  constructor(
    readonly file: GoFile,
    readonly layout: Layout,
  ) {}

  /** A name of the module's own helpers. */
  internal(name: string): string {
    return this.file.nameIn(this.layout.packages.internal, name);
  }

  runtime(name: string): string {
    this.file.use("pulumi");
    return `pulumi.${name}`;
  }

  /** One of a member's names, such as `s3.BucketArrayInput`. */
  member(member: NamedTarget, form = "", suffix = ""): string {
    const { packages, names } = this.layout.ownerOf(member);
    return this.file.nameIn(packages.of(member), names.ofForm(member, form)! + suffix);
  }

  /** A name of the shape's own form, such as `pulumi.StringArrayInput`. */
  carrier({ leaf, containers }: Shape, suffix: string, isPointer = false): string {
    const form = isPointer ? "Ptr" : containers.join("");
    return typeof leaf === "string"
      ? this.runtime(BUILTIN_STEMS[leaf] + form + suffix)
      : this.member(leaf, form, suffix);
  }

  /** The type of a value that is known, such as `[]string`. */
  plain(shape: Shape, optional = false): string {
    const type = shape.containers.reduce((inner, outer) => containerType(outer, inner), this.plainLeaf(shape.leaf));
    return optional && needsPointer(shape) ? `*${type}` : type;
  }

  output(shape: Shape, optional = false): string {
    const isPointer = optional && needsPointer(shape);
    const isAny = shape.leaf === "any" && shape.containers.length === 0;
    if (isAny || (isPointer && this.lacksPointer(shape, Level.output))) return this.runtime("AnyOutput");
    return this.carrier(shape, "Output", isPointer);
  }

  /** The type of a field of an `Args` struct. */
  args(type: Type, optional = false): string {
    const shape = this.layout.shapeOf(type);
    const isPointer = optional && needsPointer(shape);
    if (!type.plain) {
      if (isPointer && this.lacksPointer(shape, Level.input)) return `*${this.carrier(shape, "Input")}`;
      return this.carrier(shape, "Input", isPointer);
    }
    if (type.kind === "array" || type.kind === "map")
      return containerType(shape.containers.at(-1)!, this.args(type.element));
    const isObject = typeof shape.leaf !== "string" && shape.leaf.kind === "object";
    return this.plain(shape, optional) + (isObject ? "Args" : "");
  }

  /** Only a type of another package can. */
  lacksPointer({ leaf }: Shape, level: Level): boolean {
    return typeof leaf !== "string" && this.layout.levelOf(leaf, "Ptr") < level;
  }

  private plainLeaf(leaf: Shape["leaf"]): string {
    if (typeof leaf !== "string") return (leaf.kind === "resource" ? "*" : "") + this.member(leaf);
    if (leaf === "asset" || leaf === "archive") return this.runtime(BUILTIN_STEMS[leaf]);
    return leaf === "any" ? "interface{}" : PRIMITIVE_TYPES[leaf];
  }
}
