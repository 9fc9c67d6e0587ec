// Holds our package for a real schema against the one that Pulumi published from it.
import { join } from "node:path";
import { bindSpec } from "@purlin/schema";
import { expect, test } from "vitest";
import { SHARED } from "../bench/measure.js";
import { writeFiles } from "./files.js";
import { generatedPython, publishedPythonPackage, runPython } from "./python.js";
import { realSchemaText } from "./real-schemas.js";

const SECRET_KEY = "4dabf18193072939515e22adb298388d";

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}

/** Published packages do not mark the secrets inside an object, so a mark of ours may stand where they have none. */
function withoutOwnMarks(ours: any, theirs: any): unknown {
  if (!isRecord(ours)) return ours;
  if (SECRET_KEY in ours && "value" in ours && !(isRecord(theirs) && SECRET_KEY in theirs))
    return withoutOwnMarks(ours.value, theirs);
  if (Array.isArray(ours)) return ours.map((item, index) => withoutOwnMarks(item, theirs?.[index]));
  return Object.fromEntries(Object.entries(ours).map(([key, item]) => [key, withoutOwnMarks(item, theirs?.[key])]));
}

/** The members of a union at the top of an annotation. */
function choicesOf(annotation: string): string[] {
  const choices = [""];
  let depth = 0;
  for (const piece of annotation.split(/( \| |\[|\])/)) {
    depth += Number(piece === "[") - Number(piece === "]");
    if (piece === " | " && depth === 0) choices.push("");
    else choices[choices.length - 1] += piece;
  }
  return choices;
}

/** Older generators wrote no `Literal` for a constant, and no `None` for an optional key of a TypedDict. */
function agrees(path: string, ours: string | undefined, theirs: string): boolean {
  const plain = (annotation = "") => new Set(choicesOf(annotation.replace(/Literal\['[^']*'\]/g, "str")));
  const [left, right] = [plain(ours), plain(theirs)];
  if (/Dict\.\w+$/.test(path) && left.has("None")) right.add("None");
  // `Any` takes an Output already.
  if (right.has("Any") && left.has("Input")) right.add("Input");
  return left.size === right.size && [...left].every((choice) => right.has(choice));
}

/** Names that only one side needs. */
const INCIDENTAL = /\.config\.outputs$|\(value\)$|\.get\(key\)$|outputs\.\w+\.get$/;

export function compareWithPublished(name: string, version: string): void {
  const packageName = `pulumi_${name}`;
  test.skipIf(!SHARED)(`${packageName} ${version} has the published names and types, and sends the same`, async () => {
    const spec = JSON.parse(realSchemaText(name));
    const ours = generatedPython(bindSpec({ ...spec, version }));
    const theirs = await publishedPythonPackage(`${packageName}==${version}`);
    const report = async (dir: string, script: string, argument: string) => {
      return JSON.parse((await runPython(dir, ["-W", "ignore", "-m", script, argument])).stdout);
    };
    const both = (script: string, argument: string) =>
      Promise.all([ours, theirs].map((dir) => report(dir, script, argument)));

    const [ourNames, theirNames] = await both("surface", packageName);
    expect(Object.keys(theirNames)).toContain(`${packageName}.provider.Provider._internal_init`);
    const extra = Object.keys(ourNames).filter((path) => !(path in theirNames) && !INCIDENTAL.test(path));
    expect(extra).toEqual([]);
    expect(ourNames).toMatchObject(theirNames);

    const [ourTypes, theirTypes] = await both("annotations", packageName);
    const differing = Object.keys(theirTypes).filter(
      (path) => !INCIDENTAL.test(path) && !agrees(path, ourTypes[path], theirTypes[path]),
    );
    expect(differing.map((path) => `${path}: ${ourTypes[path]}, published ${theirTypes[path]}`)).toEqual([]);

    const samples = await report(theirs, "samples", packageName);
    expect(samples.length).toBeGreaterThan(Object.keys(spec.resources ?? {}).length);
    writeFiles(ours, { "samples.json": JSON.stringify(samples) });
    const [ourRequests, theirRequests] = await both("replay", join(ours, "samples.json"));
    expect(withoutOwnMarks(ourRequests, theirRequests)).toEqual(theirRequests);
  });
}
