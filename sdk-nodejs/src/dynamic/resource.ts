import { currentRun } from "../host/index.js";
import type { Inputs } from "../output/index.js";
import { CustomResource, type CustomResourceOptions } from "../resource/index.js";
import { IN_PLUGIN, ON_DECLARATION, PROVIDER_KEY, PROVIDER_STUB, type Declaration } from "./declaration.js";
import type { ResourceProvider } from "./types.js";

/** A resource whose life cycle is written in the program itself. */
export abstract class Resource extends CustomResource {
  /** `module` and `type` make the type token `pulumi-nodejs:dynamic/MODULE:TYPE`. */
  constructor(
    provider: ResourceProvider,
    name: string,
    props: Inputs,
    opts?: CustomResourceOptions,
    module?: string,
    type: string = "Resource",
  ) {
    if (typeof provider?.create !== "function") {
      throw new Error(`The provider of the dynamic resource "${name}" has no create method.`);
    }
    if (props?.[PROVIDER_KEY])
      throw new Error(`The dynamic resource "${name}" must not have an input named ${PROVIDER_KEY}.`);
    // Nothing could reach its code in a later run that has to delete it.
    if (currentRun().locals.has(IN_PLUGIN)) {
      throw new Error(
        `A component that a plugin serves cannot declare the dynamic resource "${name}". Make it a resource of the provider, or run the plugin on the published @pulumi/pulumi.`,
      );
    }
    const token = `pulumi-nodejs:dynamic${module ? `/${module}` : ""}:${type}`;
    super(token, name, { ...props, [PROVIDER_KEY]: PROVIDER_STUB }, opts);

    const declare = currentRun().locals.get(ON_DECLARATION) as ((declaration: Declaration) => void) | undefined;
    if (!declare) return;
    const inputNames = Object.keys(props ?? {}).filter((key) => props[key] !== undefined);
    const declaration = {
      provider,
      type: token,
      name,
      kind: new.target.name,
      inputNames,
      trace: new Error().stack ?? "",
    };
    if (opts?.parent) opts.parent.urn.apply((parentUrn) => declare({ ...declaration, parentUrn }));
    else declare(declaration);
  }
}
