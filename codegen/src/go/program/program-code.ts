// The Go file that declares imported resources, in a function for the program to call.
import { missingProperties } from "../../analysis/value-fit.js";
import { Identifiers, toIdentifier } from "../../nodejs/program/identifiers.js";
import type { Program, ProgramCode, ProgramResource, ProgramValue, ResourceClass } from "../../program.js";
import { when } from "../code/defaults.js";
import { TypeSpeller } from "../code/type-speller.js";
import { GoFile } from "../file.js";
import { exportedName, privateName, stringLiteral } from "../identifiers.js";
import { layoutOf } from "../layout/index.js";
import { TypedValues, untypedCode, type ValuePath, type ValueScope } from "./value-code.js";

interface Declaration {
  readonly resource: ProgramResource;
  readonly notes: readonly string[];
  /** Gives the resource and an error. For a type with no schema it gives only an error, and fills the variable. */
  readonly call: string;
  /** The type of that variable. */
  readonly base: string | undefined;
}

function variableName(label: string): string {
  return privateName(exportedName(toIdentifier(label)));
}

function baseOf({ type, isCustom }: ProgramResource): string {
  if (type.startsWith("pulumi:providers:")) return "pulumi.ProviderResourceState";
  return isCustom ? "pulumi.CustomResourceState" : "pulumi.ResourceState";
}

class ProgramWriter {
  private readonly file = new GoFile({ importPath: "", name: "main", alias: "main" });
  private readonly secrets = new Map<string, ProgramValue>();
  private readonly configKeys: Identifiers;
  private readonly config = this.file.claim("settings");
  /** By URN. */
  private readonly variables = new Map<string, string>();
  private readonly used = new Set<string>();

  constructor(private readonly program: Program) {
    this.configKeys = new Identifiers(program.takenConfigKeys);
    // Packages get their names first, so that a resource named like one does not take it.
    for (const { schema } of program.classes.values()) this.spellerOf(schema.model).member(schema.resource);
    for (const [urn, name] of program.variables) this.variables.set(urn, this.file.claim(variableName(name)));
  }

  write(): ProgramCode {
    const { file, program } = this;
    file.use("pulumi");
    // Only the later declarations tell which variables are used, and Go refuses any other.
    const declarations = program.resources.map((resource) => this.declare(resource));
    const body = declarations.flatMap((declaration) => this.statementsOf(declaration));
    if (this.secrets.size > 0) file.use("config");
    const config = this.secrets.size > 0 ? [`${this.config} := config.New(ctx, "")`] : [];
    const parameters = [...program.variables.keys()]
      .filter((urn) => this.used.has(urn))
      .map(
        (urn) => `, ${this.variables.get(urn)} pulumi.${/[:$]pulumi:providers:/.test(urn) ? "Provider" : ""}Resource`,
      );
    const name = `declare${exportedName(toIdentifier(program.resources[0]?.label ?? "imported"))}`;
    const signature = `${name}(ctx *pulumi.Context${parameters.join("")}) (err error)`;
    file.func(
      signature,
      [...config, ...body, "return nil"],
      `// Call ${name} from the function that pulumi.Run is given.\n`,
    );
    return { code: file.text(""), secrets: this.secrets };
  }

  private spellerOf(model: ResourceClass["schema"]["model"]): TypeSpeller {
    return new TypeSpeller(this.file, layoutOf(model));
  }

  private variableOf(urn: string | undefined): string | undefined {
    if (urn === undefined || !this.variables.has(urn)) return undefined;
    this.used.add(urn);
    return this.variables.get(urn);
  }

  private scopeFor({ label }: ProgramResource, unfit: ValuePath[]): ValueScope {
    return {
      variableOf: (urn) => this.variableOf(urn),
      unfit: (path) => void unfit.push(path),
      secret: (path, value) => {
        const key = this.configKeys.claim([label, ...path].join(" "));
        this.secrets.set(key, value);
        return { config: this.config, key: stringLiteral(key) };
      },
    };
  }

  private optionsOf(resource: ProgramResource, hasClass: boolean): string[] {
    const [parent, provider] = [this.variableOf(resource.parent), this.variableOf(resource.provider)];
    return [
      ...(parent ? [`pulumi.Parent(${parent})`] : []),
      ...(provider ? [`pulumi.Provider(${provider})`] : []),
      // A package passes its own version.
      ...(!hasClass && resource.version ? [`pulumi.Version(${stringLiteral(resource.version)})`] : []),
      ...(resource.protect ? ["pulumi.Protect(true)"] : []),
    ];
  }

  private typedCall(resource: ProgramResource, { schema }: ResourceClass, scope: ValueScope): string {
    const types = this.spellerOf(schema.model);
    const { names, packages } = types.layout;
    const fields = types.layout.inputFields(schema.resource);
    const args = new TypedValues(types, scope).struct(
      types.member(schema.resource, "", "Args"),
      fields,
      resource.inputs,
      [],
    );
    const constructor = this.file.nameIn(packages.of(schema.resource), `New${names.of(schema.resource)}`);
    return `${constructor}(${["ctx", stringLiteral(resource.name), `&${args}`, ...this.optionsOf(resource, true)].join(", ")})`;
  }

  private untypedCall(resource: ProgramResource, variable: string, scope: ValueScope): string {
    const inputs = resource.isCustom ? [untypedCode({ kind: "map", fields: resource.inputs }, [], scope)] : [];
    const words = [stringLiteral(resource.type), stringLiteral(resource.name), ...inputs, variable];
    return `ctx.Register${resource.isCustom ? "" : "Component"}Resource(${[...words, ...this.optionsOf(resource, false)].join(", ")})`;
  }

  private declare(resource: ProgramResource): Declaration {
    const [resourceClass, variable] = [
      this.program.classes.get(resource.type),
      this.file.claim(variableName(resource.label)),
    ];
    const unfit: ValuePath[] = [];
    const scope = this.scopeFor(resource, unfit);
    const call = resourceClass
      ? this.typedCall(resource, resourceClass, scope)
      : this.untypedCall(resource, variable, scope);
    this.variables.set(resource.urn, variable);
    const note = (text: string, names: readonly string[]): string[] => {
      return names.length > 0 ? [`// ${text} ${stringLiteral(names.join(", ")).slice(1, -1)}`.trimEnd()] : [];
    };
    const missing = missingProperties(resource.inputs, resourceClass?.inputs ?? []).map(({ name }) => name);
    const notes = [
      ...note("The provider did not give these required inputs. Add them:", missing),
      ...note(
        "These values do not fit their Go types. Add them, or the next update changes them:",
        unfit.map((path) => path.join(".")),
      ),
    ];
    return { resource, notes, call, base: resourceClass ? undefined : baseOf(resource) };
  }

  private statementsOf({ resource, notes, call, base }: Declaration): string[] {
    const variable = this.variables.get(resource.urn)!;
    const assigned = this.used.has(resource.urn) ? `${variable}, err := ` : "_, err = ";
    const code = base ? `${variable} := &${base}{}\nerr = ${call}` : assigned + call;
    return [...notes, ...code.split("\n"), ...when("err != nil", ["return err"])];
  }
}

export function programCode(program: Program): ProgramCode {
  return new ProgramWriter(program).write();
}
