// What a program pays for a large Python package, beyond `import pulumi`. It needs Pulumi's host in PULUMI_PEER_BIN.
import { join } from "node:path";
import { scratch, writeFiles } from "../support/files.js";
import { must } from "../support/process.js";
import { cleanEnv, purlinCommand } from "../support/project.js";
import { runPython } from "../support/python.js";
import { peerEnv, schemaFile, schemaTextForBoth } from "../support/real-schemas.js";
import { cpuSeconds, inTurns, SHARED, type Benchmark, type Row } from "./measure.js";

const PROGRAMS = {
  "aws-native": {
    resources: ["s3.Bucket", "ec2.VPC", "lambda_.CodeSigningConfig", "eks.FargateProfile"],
    byPath: "from pulumi_aws_native.s3.bucket import Bucket as Resource",
  },
  kubernetes: {
    resources: ["apps.v1.Deployment", "core.v1.Service", "core.v1.ConfigMap", "networking.v1.Ingress"],
    byPath: "from pulumi_kubernetes.apps.v1.Deployment import Deployment as Resource",
  },
};

/** Prints the CPU time of importing the package and registering its resources under mocks. */
function program(packageName: string, resources: string[]): string {
  return `import inspect, time
import pulumi
from recording import Recorder

recorder = Recorder()
recorder.sent("r", lambda: pulumi.CustomResource("a:index:A", "r", {}))
started = time.process_time()
import ${packageName} as package
for cls in [${resources.map((path) => `package.${path}`).join(", ")}]:
    args = getattr(inspect.getmodule(cls), next(name for name in inspect.getmodule(cls).__all__ if name.endswith("Args")))
    required = {each.name: "a" for each in inspect.signature(args).parameters.values() if each.default is each.empty}
    recorder.sent("r", lambda: cls("r", **required))
print(time.process_time() - started)
`;
}

async function generated(command: string[], env: NodeJS.ProcessEnv, schema: string, packageName: string) {
  const out = scratch();
  const flags = ["--language", "python", "--version", "1.0.0", "--out", out];
  await must([...command, "package", "gen-sdk", schema, ...flags], { cwd: out, env });
  // Pulumi's package asks the installer for its version.
  writeFiles(out, { [`python/${packageName}-1.0.0.dist-info/METADATA`]: `Name: ${packageName}\nVersion: 1.0.0\n` });
  return join(out, "python");
}

/** From another folder, so that mypy takes the package for an installed one and skips the bodies of its functions. */
function mypySeconds(site: string, code: string): Promise<number> {
  const dir = scratch();
  writeFiles(dir, { "program.py": code });
  return cpuSeconds(() => runPython(dir, ["-m", "mypy", "--cache-dir=/dev/null", "program.py"], { PYTHONPATH: site }));
}

async function compare(bin: string, name: keyof typeof PROGRAMS): Promise<Row[]> {
  const { resources, byPath } = PROGRAMS[name];
  const [schema, packageName] = [schemaFile(schemaTextForBoth(name)), `pulumi_${name.replace("-", "_")}`];
  const ours = await generated(purlinCommand, cleanEnv(), schema, packageName);
  const theirs = await generated([join(bin, "pulumi")], peerEnv(bin), schema, packageName);

  const use = (site: string) => async () =>
    Number((await runPython(site, ["-c", program(packageName, resources)])).stdout);
  // The first run writes the byte code.
  await inTurns(1, use(ours), use(theirs));
  const rounds = Number(process.env.BENCH_ROUNDS ?? 3);
  const used = await inTurns(rounds, use(ours), use(theirs));

  const check = (site: string) => async () =>
    (await mypySeconds(site, byPath)) - (await mypySeconds(site, "import pulumi"));
  const checked = await inTurns(rounds, check(ours), check(theirs));
  const peer = "Pulumi's package";
  return [
    { work: `CPU to use four resources of ${name} in Python`, peer, unit: "s", ...used, target: { faster: 3 } },
    { work: `CPU of mypy for one resource of ${name}`, peer, unit: "s", ...checked, target: { faster: 5 } },
  ];
}

export const benchmark: Benchmark = async () => {
  const bin = process.env.PULUMI_PEER_BIN;
  return bin && SHARED ? [...(await compare(bin, "aws-native")), ...(await compare(bin, "kubernetes"))] : [];
};
