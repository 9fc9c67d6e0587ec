import { join } from "node:path";
import type { Environment } from "@purlin/plugins";
import { pulumiHome } from "@purlin/support";
import type { Inference } from "../../inference/infer.js";
import { inferWithCache } from "../../inference/cached.js";
import { entryOf, headerOf, writtenSchema } from "../../inference/folder.js";

export interface InferOptions {
  readonly env: Environment;
  readonly cwd: string;
  readonly typeCheck?: boolean;
}

export function inferFolder(folder: string, { env, cwd, typeCheck }: InferOptions): Promise<Inference | undefined> {
  const cache = join(pulumiHome({ env, cwd }), "purlin", "provider-schemas");
  const written = writtenSchema(folder);
  const header = { ...headerOf(folder), ...written };
  return inferWithCache({ folder, entry: entryOf(folder), header, isWhole: written !== undefined, typeCheck }, cache);
}
