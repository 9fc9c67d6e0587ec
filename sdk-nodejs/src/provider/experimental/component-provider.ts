import { dirname, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { userFrames } from "../../describe-error.js";
import type { Inputs } from "../../output/index.js";
import type { ComponentResourceOptions } from "../../resource/index.js";
import { main } from "../published/main.js";
import type { ConstructResult, Provider } from "../published/provider.js";
import type { PackageSchema } from "../typed/schema.js";
import { validateExplicitComponents, type ComponentResourceConstructor } from "./components.js";

export interface ComponentProviderOptions {
  components: ComponentResourceConstructor[];
  /** The provider's folder. That of the calling file by default. */
  dirname?: string;
  name: string;
  namespace?: string;
}

interface Inference {
  packageFolderOf(folder: string): string;
  versionOf(folder: string): string;
  inferComponents(folder: string, header: object, names: readonly string[]): Promise<PackageSchema>;
}

let inference: () => Inference;

/** @internal Inference is built on top of the SDK, so the package's entry hands it in. */
export function useInference(load: () => Inference): void {
  inference = load;
}

/** Serves component classes, with a schema that is inferred from their types. */
export class ComponentProvider implements Provider {
  version: string;
  readonly #folder: string;
  #schema: Promise<PackageSchema> | undefined;

  static validateResourceType(packageName: string, resourceType: string): void {
    const [name, module, member, ...extra] = resourceType.split(":");
    if (name === packageName && (module === "index" || module === "") && member && extra.length === 0) return;
    throw new Error(`${resourceType} is not a type of this provider. Its types are like ${packageName}:index:Name.`);
  }

  constructor(readonly options: ComponentProviderOptions & { version?: string }) {
    if (!options.dirname) throw new Error("A ComponentProvider needs the `dirname` of its source.");
    this.#folder = inference().packageFolderOf(resolve(options.dirname));
    this.version = options.version ?? inference().versionOf(this.#folder);
  }

  #infer(): Promise<PackageSchema> {
    const { name, namespace, components } = this.options;
    const names = components.map((component) => component.name);
    return (this.#schema ??= inference().inferComponents(
      this.#folder,
      { name, namespace, version: this.version },
      names,
    ));
  }

  async getSchema(): Promise<string> {
    return JSON.stringify(await this.#infer());
  }

  async construct(
    name: string,
    type: string,
    inputs: Inputs,
    options: ComponentResourceOptions,
  ): Promise<ConstructResult> {
    ComponentProvider.validateResourceType(this.options.name, type);
    const className = type.slice(type.lastIndexOf(":") + 1);
    const Component = this.options.components.find((component) => component.name === className);
    if (!Component) throw new Error(`The provider ${this.options.name} has no component ${className}.`);
    const schema = (await this.#infer()).resources?.[`${this.options.name}:index:${className}`];
    const instance = new Component(name, inputs, options);
    const outputs = Object.keys(schema?.properties ?? {}).map((key) => [key, Reflect.get(instance, key)] as const);
    return { urn: instance.urn, state: Object.fromEntries(outputs) };
  }
}

function callerFolder(): string | undefined {
  const file = /(?:\(|at )((?:file:|\/|[A-Za-z]:\\).*?):\d+:\d+\)?$/.exec(userFrames(new Error())[0] ?? "")?.[1];
  return file && dirname(file.startsWith("file:") ? fileURLToPath(file) : file);
}

/** Makes this process the plugin of these components. */
export function componentProviderHost(options: ComponentProviderOptions): Promise<void> {
  const components = validateExplicitComponents(options.components);
  const provider = new ComponentProvider({ ...options, components, dirname: options.dirname ?? callerFolder() });
  return main(provider, process.argv.slice(2));
}
