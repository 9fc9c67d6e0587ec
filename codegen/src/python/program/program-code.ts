// The Python that declares imported resources.
import type { EnumType, PackageModel } from "@purlin/schema";
import { missingProperties } from "../../analysis/value-fit.js";
import { Identifiers } from "../../nodejs/program/identifiers.js";
import type { Program, ProgramCode, ProgramResource, ProgramValue, ResourceClass } from "../../program.js";
import { NameScope } from "../../text/name-scope.js";
import { identifier, snakeCase } from "../identifiers.js";
import { layOutResourceMembers } from "../layout/callables.js";
import { importName, layOutPackage } from "../layout/index.js";
import { optionsOf } from "../options.js";
import { packageAlias } from "../public-names.js";
import { PYTHON, scalar } from "../syntax.js";
import { dictionary, keywordArguments, spread } from "../tables/file.js";
import { membersOf, type ValueScope } from "./value-code.js";

function isText(value: ProgramValue): boolean {
  return value.kind === "secret" ? value.isText : value.kind === "scalar" && typeof value.value === "string";
}

/** `2nd shelf` becomes `_2nd_shelf`. */
function variableName(label: string): string {
  return identifier(snakeCase(label).replace(/_+/g, "_").replace(/^_|_$/g, "") || "resource");
}

class ProgramWriter {
  readonly #secrets = new Map<string, ProgramValue>();
  readonly #names: NameScope;
  readonly #configKeys: Identifiers;
  readonly #variables: Map<string, string>;
  /** By module. Each gets its name first, so that a resource named like one does not take it. */
  readonly #aliases = new Map<string, string>();
  readonly #imported = new Set<string>();
  readonly #config: string;

  constructor(private readonly program: Program) {
    this.#variables = new Map([...program.variables].map(([urn, name]) => [urn, identifier(name)]));
    this.#names = new NameScope(this.#variables.values());
    this.#configKeys = new Identifiers(program.takenConfigKeys);
    this.#config = this.#names.claim("config");
    for (const module of ["pulumi", "typing"]) this.#aliases.set(module, this.#names.claim(module));
    for (const { model } of Array.from(program.classes.values(), ({ schema }) => schema)) {
      if (!this.#aliases.has(importName(model)))
        this.#aliases.set(importName(model), this.#names.claim(packageAlias(model)));
    }
  }

  write(): ProgramCode {
    // Only the declarations tell what must come before them.
    const declarations = this.program.resources.map((resource) => this.#declaration(resource));
    const config = this.#secrets.size > 0 ? `${this.#config} = ${this.#use("pulumi")}.Config()` : "";
    const imports = [...this.#imported]
      .sort()
      .map((module) => PYTHON.importStatement(this.#aliases.get(module)!, module));
    return {
      code: `${[imports.join("\n"), config, ...declarations].filter(Boolean).join("\n\n")}\n`,
      secrets: this.#secrets,
    };
  }

  #use(module: string): string {
    this.#imported.add(module);
    return this.#aliases.get(module)!;
  }

  #enumMember(model: PackageModel, type: EnumType, value: unknown): string | undefined {
    const index = type.values.findIndex((member) => member.value === value);
    const layout = layOutPackage(model)
      .modules.flatMap(({ enums }) => enums)
      .find((candidate) => candidate.enum === type);
    if (!layout || index < 0) return undefined;
    return [
      this.#use(importName(model)),
      ...layout.file.split(".").slice(0, -1),
      layout.name,
      layout.memberNames[index],
    ].join(".");
  }

  #scopeFor({ label }: ProgramResource, model: PackageModel | undefined): ValueScope {
    return {
      runtime: () => this.#use("pulumi"),
      untyped: (code) => `${this.#use("typing")}.cast(${this.#use("typing")}.Any, ${code})`,
      enumMember: (type, value) => model && this.#enumMember(model, type, value),
      variableOf: (urn) => this.#variables.get(urn),
      secret: (path, value) => {
        const key = this.#configKeys.claim([label, ...path].join(" "));
        this.#secrets.set(key, value);
        return `${this.#config}.${isText(value) ? "require_secret" : "require_secret_object"}(${scalar(key)})`;
      },
    };
  }

  #options(resource: ProgramResource, hasClass: boolean): string[] {
    const options = keywordArguments({
      parent: resource.parent && this.#variables.get(resource.parent),
      provider: resource.provider && this.#variables.get(resource.provider),
      // A class passes its own package's version.
      version: hasClass || !resource.version ? undefined : scalar(resource.version),
      protect: resource.protect ? "True" : undefined,
    });
    return options.length > 0 ? [`opts=${this.#use("pulumi")}.ResourceOptions(${options.join(", ")})`] : [];
  }

  #withClass(resource: ProgramResource, { schema: { model, resource: definition }, path }: ResourceClass): string {
    const { inputs } = layOutResourceMembers(definition, optionsOf(model));
    const place = { path: [], scope: this.#scopeFor(resource, model), keepsWireNames: false };
    const members = membersOf(resource.inputs, inputs, place);
    const keywords = members.flatMap(({ field, code }) => (field ? `${field.parameter}=${code}` : []));
    const constructor = [this.#use(importName(model)), ...path].join(".");
    return spread(`${constructor}(`, [scalar(resource.name), ...keywords, ...this.#options(resource, true)], ")");
  }

  #withBaseClass(resource: ProgramResource): string {
    const place = { path: [], scope: this.#scopeFor(resource, undefined), keepsWireNames: true };
    const inputs = dictionary(membersOf(resource.inputs, [], place).map(({ key, code }) => [key, code]));
    const base = `${this.#use("pulumi")}.${resource.isCustom ? "CustomResource" : "ComponentResource"}`;
    return spread(
      `${base}(`,
      [scalar(resource.type), scalar(resource.name), inputs, ...this.#options(resource, false)],
      ")",
    );
  }

  #declaration(resource: ProgramResource): string {
    const resourceClass = this.program.classes.get(resource.type);
    const call = resourceClass ? this.#withClass(resource, resourceClass) : this.#withBaseClass(resource);
    const variable = this.#names.claim(variableName(resource.label));
    this.#variables.set(resource.urn, variable);
    const missing = missingProperties(resource.inputs, resourceClass?.inputs ?? []).map(({ name }) => snakeCase(name));
    const note =
      missing.length > 0 ? `# The provider did not give these required inputs. Add them: ${missing.join(", ")}\n` : "";
    return `${note}${variable} = ${call}`;
  }
}

export function programCode(program: Program): ProgramCode {
  return new ProgramWriter(program).write();
}
