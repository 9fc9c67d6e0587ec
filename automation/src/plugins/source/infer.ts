import { join } from "node:path";
import type { Environment } from "@purlin/engine/plugins";
import type { Inference } from "@purlin/providers/inference";
import { inferWithCache } from "@purlin/providers/inference/cached";
import { entryOf, headerOf, writtenSchema } from "@purlin/providers/inference/folder";
import { pulumiHome } from "@purlin/state/environment";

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
