// The part of `purlin/testing` that is for a provider's author.
import type { ProviderDefinition } from "../definition.js";
import type { PackageSchema } from "../typed/schema.js";
import type { TestedProvider, TestProviderOptions } from "./types.js";

let inferSchema: (folder: string) => Promise<object>;

/** @internal Inference is built on top of the SDK, so the package's entry hands it in. */
export function useSchemaInference(infer: typeof inferSchema): void {
  inferSchema = infer;
}

/** Starts and configures a provider in this process. `definition` is the default export of its entry file. */
export async function testProvider<Definition extends object>(
  definition: Definition,
  { config, env, folder = process.cwd(), schema }: TestProviderOptions = {},
): Promise<TestedProvider<Definition>> {
  const { InProcessProvider } = await import("./provider.js");
  const packageSchema = (schema ?? (await inferSchema(folder))) as PackageSchema;
  const provider = new InProcessProvider(definition as ProviderDefinition, packageSchema, env);
  await provider.configure(config);
  return provider as unknown as TestedProvider<Definition>;
}
