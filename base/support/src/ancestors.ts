import { dirname } from "node:path";

/** The folder itself, then each one above it. */
export function ancestors(folder: string): string[] {
  const folders = [folder];
  for (let current = folder; dirname(current) !== current; current = dirname(current)) folders.push(dirname(current));
  return folders;
}
