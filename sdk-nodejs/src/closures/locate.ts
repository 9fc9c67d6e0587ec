// Finds the published @pulumi/pulumi, whose name may belong to Purlin in the project.
import { join, resolve } from "node:path";
import { resolveFrom } from "@purlin/support";
import { RunError } from "../errors.js";
import { dependenciesAt } from "./dependencies.js";

const PUBLISHED = "@pulumi/pulumi";
const SERIALIZER = "runtime/closure/serializeClosure.js";

/** The caller's own copy comes first: it is the one that wrote the code that Pulumi deployed. */
function* serializersInReach(caller: string | undefined, folder: string): Iterable<string | undefined> {
  const project = join(folder, "package.json");
  if (caller) yield resolveFrom(caller, `${PUBLISHED}/${SERIALIZER}`);
  yield resolveFrom(project, `${PUBLISHED}/${SERIALIZER}`);
  const dependencies = Object.entries(dependenciesAt(folder));
  for (const [name, range] of dependencies) {
    if (range.startsWith(`npm:${PUBLISHED}`)) yield resolveFrom(project, `${name}/${SERIALIZER}`);
  }
  for (const [name] of dependencies) {
    const main = resolveFrom(project, name);
    if (main?.endsWith(".js")) yield resolveFrom(main, `${PUBLISHED}/${SERIALIZER}`);
  }
}

/** The root folder of the published SDK that serves a call from `caller`, in the program at `folder`. */
export function findPublishedSdk(caller: string | undefined, folder: string): string | undefined {
  for (const serializer of serializersInReach(caller, folder)) {
    if (serializer) return resolve(serializer, "../../..");
  }
  return undefined;
}

export function locatePublishedSdk(caller: string | undefined, folder: string): string {
  const root = findPublishedSdk(caller, folder);
  if (root) return root;
  const isNameTaken = /^(npm|file|link):|purlin/.test(dependenciesAt(folder)[PUBLISHED] ?? "");
  const wanted = isNameTaken ? `pulumi-sdk@npm:${PUBLISHED}` : PUBLISHED;
  const lines = [
    `Turning a closure into a cloud function takes the serializer of the published ${PUBLISHED}, which is not installed.`,
    `Run \`npm install --save-dev ${wanted}\`. The program stays on Purlin's SDK.`,
    'Or move the handler to a file of its own, and pass new purlin.asset.Bundle("./handler.ts") as the code.',
  ];
  throw new RunError(lines.join("\n"));
}
