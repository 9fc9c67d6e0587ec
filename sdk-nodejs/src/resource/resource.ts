// Fields are declared and never initialised: the base constructor has set them by the time a subclass's runs.
import { packageOfType, urnType, type Urn } from "@purlin/protocol/urn";
import { UNKNOWN_TEXT } from "@purlin/protocol/values";
import { ResourceError } from "../errors.js";
import { hasMarker } from "../markers.js";
import { makeOutput } from "../output/output.js";
import { settled } from "../output/state.js";
import type { Input, Inputs, Output } from "../output/types.js";
import type { Declaration } from "../registration/start.js";
import { currentScope } from "../scope/current.js";
import type {
  ComponentResourceOptions,
  CustomResourceOptions,
  ID,
  ResourceOptions,
  ResourceTransformation,
  URN,
} from "./options.js";
import { packageOfToken } from "./providers.js";

type PackageRef = Promise<string | undefined>;

/** Tells the engine of resources. It makes instances of these classes in turn, so it is handed in. */
interface Registrar {
  start(resource: Resource, declared: Declaration): void;
  finish(component: Resource, outputs: Inputs | Promise<Inputs> | Output<Inputs>): void;
}

let registrar: Registrar;

/** @internal */
export function useRegistrar(given: Registrar): void {
  registrar = given;
}

/** Anything that a deployment tracks. */
export abstract class Resource {
  // The published SDK reads these fields on our resources, and we read them on its own.
  /** @internal */ declare readonly __pulumiResource: boolean;
  /** @internal */ declare readonly __pulumiType: string;
  /** @internal */ declare __name?: string;
  /** @internal */ declare __parentResource?: Resource;
  /** @internal */ declare __childResources?: Set<Resource>;
  /** @internal */ declare __protect?: boolean;
  /** @internal */ declare __transformations?: ResourceTransformation[];
  /** @internal */ declare __aliases?: Input<URN>[];
  /** @internal */ declare __providers: Readonly<Record<string, ProviderResource>>;
  /** @internal */ declare __prov?: ProviderResource;
  /** @internal */ declare __version?: string;
  /** @internal */ declare __pluginDownloadURL?: string;
  /** @internal Counts up in the order of construction. */ declare __purlinSerial?: number;

  declare readonly urn: Output<URN>;

  static isInstance(obj: any): obj is Resource {
    return hasMarker(obj, "__pulumiResource");
  }

  /** The provider that children of this resource get for a type or function token. */
  getProvider(moduleMember: string): ProviderResource | undefined {
    const pkg = packageOfToken(moduleMember);
    return pkg !== undefined && Object.hasOwn(this.__providers, pkg) ? this.__providers[pkg] : undefined;
  }

  constructor(
    t: string,
    name: string,
    custom: boolean,
    props: Inputs = {},
    opts: ResourceOptions = {},
    remote: boolean = false,
    dependency: boolean = false,
    packageRef?: PackageRef,
  ) {
    this.__pulumiResource = true;
    this.__pulumiType = t;
    this.__providers = {};
    if (!dependency) registrar.start(this, { type: t, name, custom, remote, props, opts, packageRef });
  }
}

/** A resource that a provider creates, reads, updates and deletes. */
export abstract class CustomResource extends Resource {
  /** @internal */ declare readonly __pulumiCustomResource: boolean;

  /** The provider's name for it. Unknown in the preview of its creation. */
  declare readonly id: Output<ID>;

  static override isInstance(obj: any): obj is CustomResource {
    return hasMarker(obj, "__pulumiCustomResource");
  }

  constructor(
    t: string,
    name: string,
    props?: Inputs,
    opts: CustomResourceOptions = {},
    dependency: boolean = false,
    packageRef?: PackageRef,
  ) {
    if ((opts as ComponentResourceOptions | null)?.providers) {
      throw new ResourceError(`"${name}" is not a component, so it takes 'provider', not 'providers'.`, opts.parent);
    }
    super(t, name, true, props, opts, false, dependency, packageRef);
    this.__pulumiCustomResource = true;
  }
}

/** A provider with settings of its own, which resources choose with the `provider` option. */
export abstract class ProviderResource extends CustomResource {
  /** @internal */ declare readonly pkg: string;

  /** The reference by which the engine knows the provider. */
  static async register(provider: ProviderResource | undefined): Promise<string | undefined> {
    if (!provider) return undefined;
    return `${await provider.urn.promise()}::${(await provider.id.promise()) || UNKNOWN_TEXT}`;
  }

  constructor(
    pkg: string,
    name: string,
    props?: Inputs,
    opts: ResourceOptions = {},
    dependency: boolean = false,
    packageRef?: PackageRef,
  ) {
    super(`pulumi:providers:${pkg}`, name, props, opts, dependency, packageRef);
    this.pkg = pkg;
  }

  /** @internal */
  getPackage(): string {
    return this.pkg;
  }
}

/** A group of resources under one name. */
export class ComponentResource<TData = any> extends Resource {
  /** @internal */ declare readonly __pulumiComponentResource: boolean;
  /** @internal */ declare readonly __remote: boolean;
  /** @internal */ declare readonly __data: Promise<TData>;
  /** @internal */ declare __registered: boolean;

  static override isInstance(obj: any): obj is ComponentResource {
    return hasMarker(obj, "__pulumiComponentResource");
  }

  constructor(
    type: string,
    name: string,
    args: Inputs = {},
    opts: ComponentResourceOptions = {},
    remote: boolean = false,
    packageRef?: PackageRef,
  ) {
    const skipsInputs = !remote && !opts?.urn && Boolean(process.env.PULUMI_NODEJS_SKIP_COMPONENT_INPUTS);
    super(type, name, false, skipsInputs ? {} : args, opts, remote, false, packageRef);
    this.__pulumiComponentResource = true;
    this.__remote = remote;
    this.__registered = remote || Boolean(opts?.urn);
    if (this.__registered) {
      this.__data = Promise.resolve({} as TData);
      return;
    }
    const { work, failures } = currentScope();
    const initialize = async (): Promise<TData> => {
      const data = await work.follow(this.initialize(args, opts, name, type));
      this.registerOutputs();
      return data;
    };
    this.__data = initialize();
    this.__data.catch((error: unknown) => failures.raiseFatal(error));
  }

  /** Override it to make children asynchronously. What it returns is given by `getData`. */
  protected async initialize(
    _args: Inputs,
    _opts?: ComponentResourceOptions,
    _name?: string,
    _type?: string,
  ): Promise<TData> {
    return undefined as TData;
  }

  protected getData(): Promise<TData> {
    return this.__data;
  }

  /** Records the component's outputs, and tells the engine that it is complete. Only the first call counts. */
  protected registerOutputs(outputs?: Inputs | Promise<Inputs> | Output<Inputs>): void {
    if (this.__registered) return;
    this.__registered = true;
    registrar.finish(this, outputs ?? {});
  }
}

function ownOutput(resource: Resource, value: string): Output<string> {
  return makeOutput(Promise.resolve(settled(value, true, false, new Set([resource]))));
}

/** Stands for a resource of which only the URN is known, so that it can be a dependency or a parent. */
export class DependencyResource extends CustomResource {
  constructor(urn: URN) {
    super("", "", {}, {}, true);
    Object.assign(this, { urn: ownOutput(this, urn) });
  }
}

/** Stands for a provider of which only the reference, `URN::ID`, is known. */
export class DependencyProviderResource extends ProviderResource {
  constructor(ref: string) {
    const split = ref.lastIndexOf("::");
    if (split < 0) throw new Error(`"${ref}" is not a provider reference of the form URN::ID.`);
    const urn = ref.slice(0, split) as Urn;
    super(packageOfType(urnType(urn)), "", {}, {}, true);
    Object.assign(this, { urn: ownOutput(this, urn), id: ownOutput(this, ref.slice(split + 2)) });
  }
}

/** In an alias, the parent of a resource that had none. */
export const rootStackResource: Resource = undefined as unknown as Resource;

export function resourceType(res: Resource): string {
  return res.__pulumiType;
}

export function resourceName(res: Resource): string {
  if (res.__name === undefined) throw new ResourceError("This resource is only a reference, and has no name.", res);
  return res.__name;
}
