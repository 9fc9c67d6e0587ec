import { join } from "node:path";
import type { Project } from "@purlin/project";

/** `Pulumi.moves.yaml` would be the config of a stack named `moves`. */
export const MOVES_FILE = "Purlin.moves.yaml";

export function movesFileOf({ dir }: Project): string {
  return join(dir, MOVES_FILE);
}
