import { join } from "node:path";
import type { Environment } from "@purlin/plugins";
import { pulumiHome } from "@purlin/support";
import { inferWithCache } from "../../inference/cached.js";
import { entryOf, withHeader, writtenSchema } from "../../inference/folder.js";
import type { Inference } from "../../inference/infer.js";
import { withReferences } from "../../inference/references.js";

export interface InferOptions {
  readonly env: Environment;
  readonly cwd: string;
  readonly typeCheck?: boolean;
}

export async function inferFolder(
  folder: string,
  { env, cwd, typeCheck }: InferOptions,
): Promise<Inference | undefined> {
  const cache = join(pulumiHome({ env, cwd }), "purlin", "provider-schemas");
  const written = writtenSchema(folder);
  const request = { folder, entry: entryOf(folder), header: withHeader(folder, written), typeCheck };
  const inference = await inferWithCache({ ...request, isWhole: written !== undefined }, cache);
  return inference && { ...inference, schema: withReferences(inference.schema, folder) };
}
