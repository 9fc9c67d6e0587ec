// Compares our Go package with one that Pulumi generated from the same schema.
import { join } from "node:path";
import { bindSpec, type PackageModel } from "@purlin/schema";
import { expect, test } from "vitest";
import { asLocalModule } from "../../codegen/src/go/index.js";
import { SHARED } from "../bench/measure.js";
import { scratch, writeFiles } from "./files.js";
import { sampleProgram } from "./go-samples.js";
import { go, GO_RUNTIME, goApi, goModule, runGo, sentByGo } from "./go.js";
import { must } from "./process.js";
import { peerEnv, schemaFile, schemaTextForBoth } from "./real-schemas.js";

const PEER_BIN = process.env.PULUMI_PEER_BIN;

async function fromProxy({ version }: PackageModel, module: string): Promise<string> {
  return JSON.parse(await runGo(await goModule(), ["go", "mod", "download", "-json", `${module}@v${version}`])).Dir;
}

async function fromGenerator(spec: object): Promise<string> {
  const out = scratch();
  const args = ["package", "gen-sdk", schemaFile(JSON.stringify(spec)), "--language", "go", "--out", out];
  await must([join(PEER_BIN!, "pulumi"), ...args], { cwd: out, env: peerEnv(PEER_BIN!) });
  return out;
}

/** Published packages do not mark the secrets inside an object, so a mark of ours may stand where they have none. */
function withoutOwnMarks(ours: any, theirs: any): unknown {
  if (typeof ours !== "object" || ours === null) return ours;
  const isMark = (value: any): boolean => Object.keys(value ?? {}).join() === "secret";
  if (isMark(ours) && !isMark(theirs)) return withoutOwnMarks(ours.secret, theirs);
  if (Array.isArray(ours)) return ours.map((item, index) => withoutOwnMarks(item, theirs?.[index]));
  return Object.fromEntries(Object.entries(ours).map(([key, item]) => [key, withoutOwnMarks(item, theirs?.[key])]));
}

async function expectSameWire(model: PackageModel, module: string, folders: { ours: string; theirs: string }) {
  const { code, count, config } = sampleProgram(model);
  const dir = await goModule({ "samples.go": code, "program.go": "package main\n\nvar program = declareSample0\n" });
  const sentOn = async (side: keyof typeof folders) => {
    await runGo(dir, ["cp", "-r", "--no-preserve=mode", folders[side], side]);
    // A published go.mod would bring other versions of the runtime's dependencies, which take minutes to compile.
    writeFiles(dir, { [`${side}/go.mod`]: `module ${module}\n\ngo 1.25.11\n\nrequire ${GO_RUNTIME}\n` });
    await runGo(dir, ["go", "mod", "edit", `-require=${module}@v${model.version}`, `-replace=${module}=./${side}`]);
    const calls = await sentByGo(dir, { PULUMI_CONFIG: config });
    return calls.sort((one, other) => `${one.token} ${one.name}`.localeCompare(`${other.token} ${other.name}`));
  };
  const sent = await sentOn("ours");
  expect(sent).toHaveLength(count);
  // A published package may leave its version to the linker's flags.
  const theirs = (await sentOn("theirs")).map((call) => ({ ...call, version: call.version || model.version }));
  expect(withoutOwnMarks(sent, theirs)).toEqual(theirs);
}

interface Comparison {
  /** Where the module proxy lacks the release, Pulumi's generator makes the package anew. */
  against?: "the published package" | "Pulumi's generator";
  /** A large package takes gigabytes to compile. */
  namesOnly?: boolean;
}

/** It is skipped without the real schemas, or without the generator that it needs. */
export function testGoDropIn(
  name: string,
  version: string,
  { against = "the published package", namesOnly }: Comparison = {},
) {
  const isPublished = against === "the published package";
  const title = `${name} ${version} has the names${namesOnly ? "" : " and wire values"} of ${against}`;

  test.skipIf(!SHARED || (!isPublished && !PEER_BIN))(title, async () => {
    const spec = { ...JSON.parse(schemaTextForBoth(name)), version };
    const model = asLocalModule(bindSpec(spec));
    const [files, ours] = [go.generate(model), scratch()];
    writeFiles(ours, Object.fromEntries(files));
    const module = /^module (.*)/.exec(files.get("go.mod")!)![1];
    const theirs = isPublished ? await fromProxy(model, module) : await fromGenerator(spec);
    const [ourNames, theirNames] = [new Set(await goApi(join(ours, "go"))), new Set(await goApi(join(theirs, "go")))];
    expect(theirNames.size).toBeGreaterThan(100);
    expect([...theirNames].filter((line) => !ourNames.has(line))).toEqual([]);
    expect([...ourNames].filter((line) => !theirNames.has(line))).toEqual([]);
    if (!namesOnly) await expectSameWire(model, module, { ours, theirs });
  });
}
