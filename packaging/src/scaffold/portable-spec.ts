// Lets a clone of a new project install Purlin on another machine, although no registry has it.
import { existsSync } from "node:fs";
import { basename, dirname, relative, resolve, sep } from "node:path";
import { ancestors, portableRelative, repositoryRoot } from "@purlin/support";

const TARBALL = /\.(tgz|tar\.gz|tar)$/;

export interface PortableSpec {
  /** What package.json lists for Purlin. */
  readonly spec: string;
  /** A tarball that the project needs a copy of. `to` is relative to the project. */
  readonly copy?: { readonly from: string; readonly to: string };
}

function localPath(spec: string, dir: string): string | undefined {
  const path = /^(?:file|link):(.+)$/.exec(spec)?.[1];
  return path && resolve(dir, path);
}

/** A folder that is in no repository yet is taken to become one. */
function isClonedWith(dir: string, path: string): boolean {
  const root = repositoryRoot(dir) ?? dir;
  return ancestors(dirname(path)).includes(root) && !relative(root, path).split(sep).includes("node_modules");
}

/** Names a tarball by a path that a clone of `dir` has too. A folder or an address stays as it is. */
export function portableSpec(spec: string, dir: string): PortableSpec {
  const path = localPath(spec, dir);
  if (!path || !TARBALL.test(path) || !existsSync(path)) return { spec };
  if (isClonedWith(dir, path)) return { spec: `file:${portableRelative(dir, path)}` };
  const to = `vendor/${basename(path)}`;
  return { spec: `file:${to}`, copy: { from: path, to } };
}

/** What to tell the user if `npm install` would fail in a clone of `dir` on another machine. */
export function portabilityNotice(spec: string, dir: string): string | undefined {
  const path = localPath(spec, dir);
  const isLocal = path ? spec.includes(":/") || !isClonedWith(dir, path) : spec.startsWith("git+file:");
  if (!isLocal) return undefined;
  return [
    `package.json installs Purlin from ${spec}, which another machine or a CI job will not have.`,
    "Before you share the project, commit Purlin's tarball in vendor/ and run:",
    "  npm install purlin@file:vendor/TARBALL @pulumi/pulumi@file:vendor/TARBALL",
  ].join("\n");
}
