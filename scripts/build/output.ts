// The files of dist/, held in memory until all of them are ready.
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, posix, sep } from "node:path";
import { filesUnder, root } from "../workspaces.js";

/** File contents by their path under dist/, with forward slashes. */
export type Output = Map<string, Buffer>;

export function collect(output: Output, from: string, to: string, wanted: (name: string) => boolean): void {
  for (const name of filesUnder(from).filter(wanted)) {
    output.set(posix.join(to, name.replaceAll(sep, "/")), readFileSync(join(from, name)));
  }
}

export function relativeSpecifier(from: string, to: string): string {
  const path = posix.relative(posix.dirname(from), to);
  return path.startsWith(".") ? path : `./${path}`;
}

/** Touches only what changed, so that a running test never sees a half-built package. */
export function publish(output: Output): void {
  const dist = join(root, "dist");
  for (const [file, bytes] of output) {
    const path = join(dist, file);
    if (existsSync(path) && readFileSync(path).equals(bytes)) continue;
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, bytes, { mode: bytes.toString("latin1", 0, 2) === "#!" ? 0o755 : 0o644 });
  }
  for (const file of filesUnder(dist)) {
    if (!output.has(file.replaceAll(sep, "/"))) rmSync(join(dist, file));
  }
}
