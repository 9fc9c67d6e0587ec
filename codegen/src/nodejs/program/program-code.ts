// The TypeScript that declares imported resources.
import { missingProperties } from "../../analysis/value-fit.js";
import type { Program, ProgramCode, ProgramResource, ProgramValue, ResourceClass } from "../../program.js";
import { Writer } from "../../text/writer.js";
import { isAsciiIdentifier } from "../identifiers.js";
import { Identifiers, toIdentifier } from "./identifiers.js";
import { jsonCode } from "./json-code.js";
import { sourceCode } from "./source-code.js";
import { PROGRAM } from "./syntax.js";
import { propertiesCode, valueCode, type ValueScope } from "./value-code.js";

function isText(value: ProgramValue): boolean {
  return value.kind === "secret" ? value.isText : value.kind === "scalar" && typeof value.value === "string";
}

class ProgramWriter {
  readonly #file = new Writer(PROGRAM);
  readonly #secrets = new Map<string, ProgramValue>();
  readonly #names: Identifiers;
  readonly #configKeys: Identifiers;
  readonly #variables: Map<string, string>;
  readonly #packageAliases = new Map<string, string>();
  readonly #runtimeAlias: string;
  readonly #config: string;
  #baseClass: string | undefined;

  constructor(private readonly program: Program) {
    this.#variables = new Map([...program.variables].map(([urn, name]) => [urn, toIdentifier(name)]));
    this.#names = new Identifiers([...this.#variables.values(), ...(program.takenNames ?? [])]);
    this.#configKeys = new Identifiers(program.takenConfigKeys);
    // Packages get their names first, so that a resource named like one does not take it.
    this.#runtimeAlias = this.#names.claim("pulumi");
    this.#config = this.#names.claim("config");
    for (const { packageName, alias } of program.classes.values()) {
      if (this.#packageAliases.has(packageName)) continue;
      this.#packageAliases.set(packageName, this.#file.importAs(packageName, this.#names.claim(alias)));
    }
  }

  write(): ProgramCode {
    const file = this.#file;
    const { resources, outputs = [] } = this.program;
    // Outputs get their names before resources, since theirs cannot be changed.
    const exported = Array.from(outputs, ([name, value]) => {
      return { name, value, variable: this.#names.claim(isAsciiIdentifier(name) ? name : `${name} output`) };
    });
    // Only the declarations tell what must come before them.
    const declarations = [
      ...resources.map((resource) => file.capture(() => this.#declare(resource))),
      ...exported.map(({ name, value, variable }) => file.capture(() => this.#export(name, value, variable))),
    ];
    file.gap();
    if (this.#secrets.size > 0) file.line(`const ${this.#config} = new ${this.#runtime()}.Config();`);
    file.gap();
    if (this.#baseClass) file.line(`class ${this.#baseClass} extends ${this.#runtime()}.CustomResource {}`);
    for (const declaration of declarations) {
      file.gap();
      file.insert(declaration);
    }
    return { code: file.text(), secrets: this.#secrets };
  }

  #runtime(): string {
    return this.#file.importAs(this.program.runtimeName, this.#runtimeAlias);
  }

  #scopeFor(label: string): ValueScope {
    const scope: ValueScope = {
      file: this.#file,
      runtime: () => this.#runtime(),
      variableOf: (urn) => this.#variables.get(urn),
      sourceCode: (value, type, path) => {
        const source = this.program.sources?.get(value);
        const json = source?.kind === "outputs" && !source.needsMark ? jsonCode(source.parts, scope) : undefined;
        return json ?? (source && sourceCode(source, type, path, scope));
      },
      secret: (path, value) => {
        const key = this.#configKeys.claim([label, ...path].join(" "));
        this.#secrets.set(key, value);
        const method = isText(value) ? "requireSecret" : "requireSecretObject<any>";
        return `${this.#config}.${method}(${this.#file.literal(key)})`;
      },
    };
    return scope;
  }

  #export(name: string, value: ProgramValue, variable: string): void {
    const declaration = `const ${variable} = ${valueCode(value, undefined, [], this.#scopeFor(name))};`;
    if (variable === name) return this.#file.line(`export ${declaration}`);
    this.#file.line(declaration);
    this.#file.line(`export { ${variable} as ${isAsciiIdentifier(name) ? name : this.#file.literal(name)} };`);
  }

  #optionsCode(resource: ProgramResource, hasClass: boolean): string {
    const parent = resource.parent && this.#variables.get(resource.parent);
    const provider = resource.provider && this.#variables.get(resource.provider);
    const dependencies = (resource.dependsOn ?? []).map((urn) => this.#variables.get(urn));
    const options = [
      parent && `parent: ${parent}`,
      provider && `provider: ${provider}`,
      // A class passes its own package's version.
      !hasClass && resource.version && `version: ${this.#file.literal(resource.version)}`,
      dependencies.length > 0 && `dependsOn: [${dependencies.join(", ")}]`,
      resource.createsFirst && "deleteBeforeReplace: false",
      resource.retainOnDelete && "retainOnDelete: true",
      resource.protect && "protect: true",
    ].filter(Boolean);
    return options.length > 0 ? `, { ${options.join(", ")} }` : "";
  }

  #declare(resource: ProgramResource): void {
    const file = this.#file;
    const resourceClass = this.program.classes.get(resource.type);
    const args = propertiesCode(resource.inputs, resourceClass?.inputs, [], this.#scopeFor(resource.label));
    const rest = `${file.literal(resource.name)}, ${args}${this.#optionsCode(resource, resourceClass !== undefined)}`;
    const variable = this.#names.claim(resource.label);
    this.#variables.set(resource.urn, variable);
    if (resourceClass) {
      this.#noteMissingInputs(resource, resourceClass);
      const constructor = [this.#packageAliases.get(resourceClass.packageName), ...resourceClass.path].join(".");
      file.line(`const ${variable} = new ${constructor}(${rest});`);
    } else {
      file.line(`const ${variable} = new ${this.#baseClassOf(resource)}(${file.literal(resource.type)}, ${rest});`);
    }
  }

  #noteMissingInputs({ inputs }: ProgramResource, resourceClass: ResourceClass): void {
    const names = missingProperties(inputs, resourceClass.inputs).map(({ name }) => name);
    if (names.length === 0) return;
    const escaped = this.#file.literal(names.join(", ")).slice(1, -1);
    this.#file.line(`// The provider did not give these required inputs. Add them: ${escaped}`);
  }

  #baseClassOf({ isCustom }: ProgramResource): string {
    if (!isCustom) return `${this.#runtime()}.ComponentResource`;
    return (this.#baseClass ??= this.#names.claim("Imported"));
  }
}

export function programCode(program: Program): ProgramCode {
  return new ProgramWriter(program).write();
}
