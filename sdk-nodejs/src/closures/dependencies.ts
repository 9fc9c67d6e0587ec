import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ancestors } from "@purlin/support";

type Ranges = Readonly<Record<string, string>>;

interface Manifest {
  readonly dependencies?: Ranges;
  readonly devDependencies?: Ranges;
  readonly peerDependencies?: Ranges;
}

/** What the package that holds `folder` depends on, in any way. */
export function dependenciesAt(folder: string): Ranges {
  const manifest = ancestors(folder)
    .map((parent) => join(parent, "package.json"))
    .find((file) => existsSync(file));
  if (!manifest) return {};
  const { dependencies, devDependencies, peerDependencies } = JSON.parse(readFileSync(manifest, "utf8")) as Manifest;
  return { ...peerDependencies, ...dependencies, ...devDependencies };
}
