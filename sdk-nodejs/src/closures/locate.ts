// Finds the published @pulumi/pulumi, whose name may belong to Purlin in the project.
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, resolve } from "node:path";
import { RunError } from "../errors.js";

const PUBLISHED = "@pulumi/pulumi";
const SERIALIZER = "runtime/closure/serializeClosure.js";

interface Manifest {
  readonly dependencies?: Readonly<Record<string, string>>;
  readonly devDependencies?: Readonly<Record<string, string>>;
}

/** Node's own resolution knows every layout: nested folders, pnpm's links and Yarn's Plug'n'Play. */
function resolveFrom(file: string, request: string): string | undefined {
  try {
    return createRequire(file).resolve(request);
  } catch {
    return undefined;
  }
}

function nearestManifest(folder: string): string | undefined {
  const file = join(folder, "package.json");
  if (existsSync(file)) return file;
  return dirname(folder) === folder ? undefined : nearestManifest(dirname(folder));
}

function dependenciesOf(manifest: string | undefined): Record<string, string> {
  if (!manifest) return {};
  const { dependencies, devDependencies } = JSON.parse(readFileSync(manifest, "utf8")) as Manifest;
  return { ...dependencies, ...devDependencies };
}

/** The caller's own copy comes first: it is the one that wrote the code that Pulumi deployed. */
function* serializersInReach(caller: string | undefined, folder: string): Iterable<string | undefined> {
  const project = join(folder, "package.json");
  if (caller) yield resolveFrom(caller, `${PUBLISHED}/${SERIALIZER}`);
  yield resolveFrom(project, `${PUBLISHED}/${SERIALIZER}`);
  const dependencies = Object.entries(dependenciesOf(nearestManifest(folder)));
  for (const [name, range] of dependencies) {
    if (range.startsWith(`npm:${PUBLISHED}`)) yield resolveFrom(project, `${name}/${SERIALIZER}`);
  }
  for (const [name] of dependencies) {
    const main = resolveFrom(project, name);
    if (main?.endsWith(".js")) yield resolveFrom(main, `${PUBLISHED}/${SERIALIZER}`);
  }
}

/** The root folder of the published SDK that serves a call from `caller`, in the program at `folder`. */
export function locatePublishedSdk(caller: string | undefined, folder: string): string {
  for (const serializer of serializersInReach(caller, folder)) {
    if (serializer) return resolve(serializer, "../../..");
  }
  const isNameTaken = /^(npm|file|link):|purlin/.test(dependenciesOf(nearestManifest(folder))[PUBLISHED] ?? "");
  const wanted = isNameTaken ? `pulumi-sdk@npm:${PUBLISHED}` : PUBLISHED;
  const lines = [
    `Turning a closure into a cloud function takes the serializer of the published ${PUBLISHED}, which is not installed.`,
    `Run \`npm install --save-dev ${wanted}\`. The program stays on Purlin's SDK.`,
    'Or move the handler to a file of its own, and pass new purlin.asset.Bundle("./handler.ts") as the code.',
  ];
  throw new RunError(lines.join("\n"));
}
