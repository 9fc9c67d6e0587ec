// What the Go compiler spends on four resources of a large package, and on all of it. The runtime is compiled already.
import { randomUUID } from "node:crypto";
import { bindSpec } from "@purlin/schema";
import { selectModules } from "../../codegen/src/index.js";
import { go, goModule, inScratchModule, runGo, writeGoPackage } from "../support/go.js";
import { realSchemaText } from "../support/real-schemas.js";
import { SHARED, type Benchmark } from "./measure.js";

const [PACKAGE, RESOURCES] = ["digitalocean", ["Droplet", "Vpc", "Firewall", "Domain"]];
const USAGE = `import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True)
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)`;

async function compile(only: string[]): Promise<number[]> {
  // A new import path is in no cache.
  const name = `sdk${randomUUID().slice(0, 8)}`;
  const whole = bindSpec(inScratchModule(JSON.parse(realSchemaText(PACKAGE)), name));
  const dir = await goModule();
  writeGoPackage(dir, only.length > 0 ? selectModules(whole, only, go.names(whole)) : whole);
  await runGo(dir, ["go", "build", "github.com/pulumi/pulumi/sdk/v3/go/pulumi/internals"]);
  return (await runGo(dir, ["python3", "-c", USAGE, "go", "build", `./${name}`])).split(" ").map(Number);
}

export const benchmark: Benchmark = async () => {
  if (!SHARED) return [];
  const [part, whole] = [await compile(RESOURCES), await compile([])];
  return (["s", "MB"] as const).map((unit, index) => ({
    work: `${unit === "s" ? "CPU" : "Peak memory"} to compile four resources of ${PACKAGE} in Go`,
    peer: "the whole package",
    unit,
    ours: part[index],
    theirs: whole[index],
    target: { faster: 5 },
  }));
};
