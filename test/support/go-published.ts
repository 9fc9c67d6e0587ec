// Compares our Go package with the one on the module proxy that Pulumi generated from the same schema.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { bindSpec } from "@purlin/schema";
import { expect, test } from "vitest";
import { asLocalModule } from "../../codegen/src/go/index.js";
import { SHARED } from "../bench/measure.js";
import { writeFiles } from "./files.js";
import { sampleProgram } from "./go-samples.js";
import { go, GO_RUNTIME, goApi, goModule, runGo, sentByGo } from "./go.js";

/** The providers' repositories have the schemas, and no registry does. Without them these tests are skipped. */
export function testPublishedGoPackage(name: string, version: string): void {
  const file = join(SHARED ?? "", `schemas/real/${name}.json.gz`);

  test.skipIf(!existsSync(file))(`${name} ${version} has the published names, types and wire values`, async () => {
    const model = asLocalModule(bindSpec({ ...JSON.parse(gunzipSync(readFileSync(file)).toString()), version }));
    const files = go.generate(model);
    const module = /^module (.*)/.exec(files.get("go.mod")!)![1];
    const { code, count, config } = sampleProgram(model);
    const dir = await goModule({ "samples.go": code, "program.go": "package main\n\nvar program = declareSample0\n" });
    writeFiles(join(dir, "ours"), Object.fromEntries(files));
    const published = JSON.parse(await runGo(dir, ["go", "mod", "download", "-json", `${module}@v${version}`])).Dir;
    const [ours, theirs] = [await goApi(join(dir, "ours/go")), await goApi(join(published, "go"))];
    expect(theirs.length).toBeGreaterThan(count);
    const [ourNames, theirNames] = [new Set(ours), new Set(theirs)];
    expect(theirs.filter((line) => !ourNames.has(line))).toEqual([]);
    expect(ours.filter((line) => !theirNames.has(line))).toEqual([]);

    // Its own go.mod would bring other versions of the runtime's dependencies, which take minutes to compile.
    await runGo(dir, ["cp", "-r", "--no-preserve=mode", published, "theirs"]);
    writeFiles(dir, { "theirs/go.mod": `module ${module}\n\ngo 1.25.11\n\nrequire ${GO_RUNTIME}\n` });
    const sentOn = async (folder: string) => {
      await runGo(dir, ["go", "mod", "edit", `-require=${module}@v${version}`, `-replace=${module}=./${folder}`]);
      const calls = await sentByGo(dir, { PULUMI_CONFIG: config });
      // A published package may leave its version to the linker's flags.
      return calls.map((call) => ({ ...call, version: call.version || (folder === "theirs" ? version : "") }));
    };
    const sent = await sentOn("ours");
    expect(sent).toHaveLength(count);
    expect(sent).toEqual(await sentOn("theirs"));
  });
}
