// Every path, name and form of a Go module, settled before any text is written.
import type { ObjectType, PackageMember, PackageModel, Property, Resource, Type } from "@purlin/schema";
import { defaultHolders } from "../../analysis/defaults.js";
import { describedInputs } from "../../analysis/facts.js";
import { ObjectSearch } from "../../analysis/object-search.js";
import { replacementHolders } from "../../analysis/replace-paths.js";
import { markedHolders } from "../../analysis/secret-paths.js";
import type { NamedTarget } from "../../analysis/type-uses.js";
import { optionsOf, type GoOptions } from "../options.js";
import { conversionsTo, fieldsOf, type Field } from "./fields.js";
import { FormFinder, Level } from "./forms.js";
import { Names } from "./names.js";
import { Packages } from "./packages.js";
import { cyclicProperties, inputsOf } from "./properties.js";
import { shapeOf, type Shape } from "./shapes.js";

const layouts = new WeakMap<PackageModel, Layout>();

export function layoutOf(model: PackageModel): Layout {
  return layouts.get(model) ?? layouts.set(model, new Layout(model)).get(model)!;
}

export class Layout {
  readonly options: GoOptions;
  readonly packages: Packages;
  readonly forms: FormFinder;
  readonly names: Names;
  readonly replacementHolders: ReadonlySet<ObjectType>;
  readonly secretHolders: ReadonlySet<ObjectType>;
  private readonly defaultHolders: ReadonlySet<ObjectType>;
  private readonly cyclic: ReadonlySet<Property>;

  constructor(
    readonly model: PackageModel,
    merges?: ReadonlyMap<string, string>,
  ) {
    const search = new ObjectSearch(model);
    this.replacementHolders = replacementHolders(search);
    this.secretHolders = markedHolders(search);
    this.defaultHolders = defaultHolders(search);
    this.cyclic = cyclicProperties(model);
    this.options = optionsOf(model);
    this.packages = new Packages(model, this.options, merges);
    this.forms = new FormFinder(model, {
      options: this.options,
      isOptional: this.isOptional,
      foreignForms: (member) => this.foreignOwnerOf(member)?.forms.formsOf(member),
    });
    this.names = new Names(model, this.packages, this.forms, this.options);
  }

  /** The layout of the package that declares it. */
  ownerOf(member: PackageMember): Layout {
    return this.foreignOwnerOf(member) ?? this;
  }

  shapeOf(type: Type): Shape {
    return shapeOf(type, this.forms.untyped);
  }

  levelOf(member: NamedTarget, form: string): Level {
    return this.ownerOf(member).forms.formsOf(member).get(form) ?? Level.plain;
  }

  /** Whether its structs have the method `Defaults`. */
  hasDefaults(object: ObjectType): boolean {
    return this.defaultHolders.has(object) && !this.ownerOf(object).options.disableObjectDefaults;
  }

  fieldsOf(properties: readonly Property[], methods: readonly string[] = []): Field[] {
    return fieldsOf(properties, methods, this.isOptional);
  }

  objectFields(object: ObjectType): Field[] {
    const owner = this.ownerOf(object);
    const conversions = conversionsTo(owner.names.of(object), owner.names.ofForm(object, "Ptr"));
    return owner.fieldsOf(object.properties, this.hasDefaults(object) ? [...conversions, "Defaults"] : conversions);
  }

  inputFields(resource: Resource): Field[] {
    const inputs = inputsOf({ ...resource, inputs: describedInputs(resource) });
    return this.fieldsOf(inputs, conversionsTo(this.names.of(resource)));
  }

  private readonly isOptional = (property: Property): boolean => !property.required || this.cyclic.has(property);

  private foreignOwnerOf(member: PackageMember): Layout | undefined {
    return this.model.references.map(layoutOf).find(({ names }) => names.has(member));
  }
}
