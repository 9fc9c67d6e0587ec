// Every name that a Go package exports. Each is Pulumi's, unless two declarations would then share one.
import type {
  EnumType,
  EnumValue,
  Method,
  PackageMember,
  PackageModel,
  Property,
  ProviderFunction,
} from "@purlin/schema";
import type { NamedTarget } from "../../analysis/type-uses.js";
import { constantSuffix, exportedName } from "../identifiers.js";
import type { GoOptions } from "../options.js";
import { Level, type FormFinder } from "./forms.js";
import type { Folder, Packages } from "./packages.js";
import { publishedNames, resourceFamily, resourcesInOrder } from "./published-names.js";
import { resultObjectOf } from "./shapes.js";

/** The names that are declared together, given their stem. */
type Family = (stem: string) => string[];

export const RUNTIME_STEMS = { string: "String", integer: "Int", number: "Float64", boolean: "Bool" } as const;

function familyWith(suffixes: readonly (string | false | undefined)[]): Family {
  const present = suffixes.filter((suffix) => typeof suffix === "string");
  return (stem) => present.map((suffix) => stem + suffix);
}

function functionFamily(member: ProviderFunction): Family {
  const [hasArgs, hasResult] = [member.inputs && !member.positional, resultObjectOf(member) !== undefined];
  const outputs = ["Output", hasArgs && "OutputArgs", hasResult && "ResultOutput"];
  return familyWith(["", hasArgs && "Args", hasResult && "Result", ...(member.result ? outputs : [])]);
}

function methodFamily({ function: member }: Method): Family {
  const hasResult = resultObjectOf(member) !== undefined || member.result?.plain;
  return familyWith([
    member.inputs!.properties.length > 0 && "Args",
    hasResult && "Result",
    hasResult && "ResultOutput",
  ]);
}

export class Names {
  private readonly stems = new Map<PackageMember | Method | EnumValue | Property, string>();
  private readonly formStems = new Map<NamedTarget, Map<string, string>>();
  private readonly taken = new Map<Folder, Set<string>>();

  constructor(
    model: PackageModel,
    private readonly packages: Packages,
    private readonly forms: FormFinder,
    options: GoOptions,
  ) {
    const published = publishedNames(model, packages, options);
    const name = (member: PackageMember, family: Family): void => {
      let wanted = published.get(member)!;
      // Such an enum would have two methods `ToStringOutput`.
      if (member.kind === "enum" && wanted === RUNTIME_STEMS[member.primitive]) wanted += "Enum";
      this.stems.set(member, this.claim(packages.of(member), wanted, family));
    };
    const resources = resourcesInOrder(model);
    for (const resource of resources) name(resource, (stem) => resourceFamily(stem, resource));
    for (const type of [...model.objects, ...model.enums]) name(type, this.typeFamily(type));
    for (const member of model.functions) name(member, functionFamily(member));
    for (const resource of resources) {
      for (const method of resource.methods) {
        const wanted = this.of(resource) + exportedName(method.name);
        this.stems.set(method, this.claim(packages.of(resource), wanted, methodFamily(method)));
      }
    }
    for (const member of [...resources, ...model.objects, ...model.enums]) this.nameForms(member);
    for (const type of model.enums) this.nameConstants(type);
    for (const setting of model.config) {
      this.stems.set(setting, this.claim(packages.config, `Get${exportedName(setting.name)}`, familyWith([""])));
    }
  }

  has(member: PackageMember): boolean {
    return this.stems.has(member);
  }

  /** For a method, what the names of its types start with. For a config variable, the name of its getter. */
  of(named: PackageMember | Method | EnumValue | Property): string {
    return this.stems.get(named)!;
  }

  /** What `Input` and `Output` follow. Nothing if the type has no such form. */
  ofForm(member: NamedTarget, form: string): string | undefined {
    return form === "" ? this.of(member) : this.formStems.get(member)?.get(form);
  }

  private typeFamily(type: NamedTarget): Family {
    const level = this.forms.formsOf(type).get("") ?? Level.plain;
    const isInput = level === Level.input;
    return familyWith([
      "",
      level >= Level.output && "Output",
      isInput && "Input",
      isInput && type.kind === "object" && "Args",
    ]);
  }

  private nameForms(member: NamedTarget): void {
    const stems = new Map<string, string>();
    for (const [form, level] of this.forms.formsOf(member)) {
      if (form === "") continue;
      const family = familyWith(level === Level.input ? ["", "Input", "Output"] : ["Output"]);
      stems.set(form, this.claim(this.packages.of(member), this.of(member) + form, family));
    }
    if (stems.size > 0) this.formStems.set(member, stems);
  }

  private nameConstants(type: EnumType): void {
    for (const value of type.values) {
      const wanted = this.of(type) + constantSuffix(value.name || String(value.value));
      this.stems.set(value, this.claim(this.packages.of(type), wanted, familyWith([""])));
    }
  }

  /** Gives `wanted`, else `wanted_`, `wanted_2` and so on. */
  private claim(folder: Folder, wanted: string, family: Family): string {
    const taken = this.taken.get(folder) ?? this.taken.set(folder, new Set()).get(folder)!;
    for (let count = 0; ; count++) {
      const stem = count === 0 ? wanted : `${wanted}_${count === 1 ? "" : count}`;
      const names = family(stem);
      if (names.some((name) => taken.has(name))) continue;
      for (const name of names) taken.add(name);
      return stem;
    }
  }
}
