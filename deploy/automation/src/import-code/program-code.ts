// The program text for imported resources. Pure: the schemas and the states are handed in.
import { printableLine, shownTopLevelKeys } from "@purlin/display";
import { parseProviderReference, type Urn } from "@purlin/protocol/urn";
import { getProperty, type PropertyMap, type PropertyPath, type PropertyValue } from "@purlin/protocol/values";
import type { Property } from "@purlin/schema";
import type { ResourceState } from "@purlin/state/snapshot";
import { Identifiers, toIdentifier } from "./identifiers.js";
import type { ImportEntry, ImportRequest } from "./request.js";
import { propertiesCode, stringCode, type ValueScope } from "./value-code.js";

/** How a program reaches the class of a resource type. */
export interface ResourceClass {
  readonly npmName: string;
  /** What to call the imported package. */
  readonly packageName: string;
  /** The names from the package's root, such as `["s3", "Bucket"]`. */
  readonly path: readonly string[];
  readonly inputs: readonly Property[];
}

export interface CodeInputs {
  readonly request: ImportRequest;
  readonly states: readonly ResourceState[];
  /** By type token. A type that is absent is written with the SDK's base class. */
  readonly classes: ReadonlyMap<string, ResourceClass>;
  /** `purlin` or `@pulumi/pulumi`. */
  readonly runtimeName: string;
  /** The project's config keys that are in use, without the project's name. */
  readonly takenConfigKeys: Iterable<string>;
}

export interface ProgramCode {
  /** Not formatted yet. */
  readonly code: string;
  /** The secrets that the code reads from config, by key. */
  readonly secrets: ReadonlyMap<string, PropertyValue>;
}

/** Only what the class takes. A required input that the provider left out is looked for in the outputs. */
function argumentsOf({ inputs, outputs }: ResourceState, properties: readonly Property[] | undefined): PropertyMap {
  if (!properties) return Object.fromEntries(shownTopLevelKeys(inputs).map((key) => [key, inputs[key]!]));
  const members = properties.map(({ name, required }) => {
    return [name, getProperty(inputs, name) ?? (required ? getProperty(outputs, name) : null) ?? null] as const;
  });
  return Object.fromEntries(members);
}

class ProgramWriter {
  readonly secrets = new Map<string, PropertyValue>();
  readonly #names: Identifiers;
  readonly #configKeys: Identifiers;
  readonly #variables: Map<Urn, string>;
  readonly #imports = new Map<string, string>();
  #config: string | undefined;
  #baseClass: string | undefined;

  constructor(private readonly inputs: CodeInputs) {
    this.#variables = new Map([...inputs.request.known].map(([urn, name]) => [urn, toIdentifier(name)]));
    this.#names = new Identifiers(this.#variables.values());
    this.#configKeys = new Identifiers(inputs.takenConfigKeys);
  }

  write(): string {
    const { request, states, classes } = this.inputs;
    // Packages get their names first, so that a resource named like one does not take it.
    const [runtime, config] = [this.#names.claim("pulumi"), this.#names.claim("config")];
    for (const { npmName, packageName } of classes.values()) {
      if (!this.#imports.has(npmName)) this.#imports.set(npmName, this.#names.claim(packageName));
    }
    const stateByUrn = new Map(states.map((state) => [state.urn, state]));
    const useRuntime = (): string => {
      this.#imports.set(this.inputs.runtimeName, runtime);
      return runtime;
    };
    const declarations = request.entries.flatMap((entry) => {
      const state = stateByUrn.get(entry.urn);
      return state ? [this.#declaration(entry, state, this.#scopeFor(entry, useRuntime, config))] : [];
    });
    const imports = [...this.#imports].map(([npmName, name]) => `import * as ${name} from ${stringCode(npmName)};`);
    const preamble = [
      this.#config && `const ${config} = new ${runtime}.Config();`,
      this.#baseClass && `class ${this.#baseClass} extends ${runtime}.CustomResource {}`,
    ];
    return [imports.join("\n"), ...preamble, ...declarations].filter(Boolean).join("\n\n");
  }

  #scopeFor({ label }: ImportEntry, runtime: () => string, config: string): ValueScope {
    const secret = (path: PropertyPath, value: PropertyValue): string => {
      runtime();
      this.#config = config;
      const key = this.#configKeys.claim([label, ...path].join(" "));
      this.secrets.set(key, value);
      return `${config}.${typeof value === "string" ? "requireSecret" : "requireSecretObject<any>"}(${stringCode(key)})`;
    };
    return { runtime, secret, variableOf: (urn) => this.#variables.get(urn) };
  }

  #optionsCode({ spec }: ImportEntry, state: ResourceState, hasClass: boolean): string {
    const parent = state.parent && this.#variables.get(state.parent);
    const providerUrn = spec.provider && parseProviderReference(state.provider ?? "")?.urn;
    const provider = providerUrn && this.#variables.get(providerUrn);
    const options = [
      parent && `parent: ${parent}`,
      provider && `provider: ${provider}`,
      // A class passes its own package's version.
      !hasClass && spec.version && `version: ${stringCode(spec.version)}`,
      state.protect && "protect: true",
    ].filter(Boolean);
    return options.length > 0 ? `, { ${options.join(", ")} }` : "";
  }

  #declaration(entry: ImportEntry, state: ResourceState, scope: ValueScope): string {
    const resourceClass = this.inputs.classes.get(state.type);
    const values = argumentsOf(state, resourceClass?.inputs);
    const args = propertiesCode(values, resourceClass?.inputs, [], scope);
    const rest = `${stringCode(entry.spec.name)}, ${args}${this.#optionsCode(entry, state, resourceClass !== undefined)}`;
    const variable = this.#names.claim(entry.label);
    this.#variables.set(entry.urn, variable);
    if (!resourceClass) {
      const base = state.custom ? this.#customBase(scope) : `${scope.runtime()}.ComponentResource`;
      return `const ${variable} = new ${base}(${stringCode(state.type)}, ${rest});`;
    }
    const unread = resourceClass.inputs.filter(({ name, required, default: fallback }) => {
      return required && fallback === undefined && values[name] === null;
    });
    const names = printableLine(unread.map(({ name }) => name).join(", "));
    const comment = names && `// The provider did not give these required inputs. Add them: ${names}\n`;
    const constructor = [this.#imports.get(resourceClass.npmName), ...resourceClass.path].join(".");
    return `${comment}const ${variable} = new ${constructor}(${rest});`;
  }

  #customBase(scope: ValueScope): string {
    scope.runtime();
    return (this.#baseClass ??= this.#names.claim("Imported"));
  }
}

export function programCode(inputs: CodeInputs): ProgramCode {
  const writer = new ProgramWriter(inputs);
  return { code: writer.write(), secrets: writer.secrets };
}
