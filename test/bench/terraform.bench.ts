import { readFileSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { linkPackage, scratch, writeFiles } from "../support/files.js";
import { npmPrefix } from "../support/peers.js";
import { must } from "../support/process.js";
import { terraformStack } from "../support/terraform-stack.js";
import { providerBinary, tofuCli } from "../support/terraform.js";
import { inTurns, median, seconds, type Benchmark, type Row } from "./measure.js";
import { typeCheck } from "./support/type-check.js";

const COUNT = 1000;
const PUBLISHED_AWS = "@pulumi/aws@7.48.0";

function checkCount(made: readonly unknown[]): void {
  if (made.length !== COUNT) throw new Error(`The run made ${made.length} resources, and not ${COUNT}.`);
}

async function besideOpenTofu(): Promise<Row[]> {
  const [provider, tofu] = [await providerBinary("random"), await tofuCli()];
  const stack = await terraformStack({
    "index.ts": `import * as random from "@pulumi/random";
      for (let index = 0; index < ${COUNT}; index++) new random.Id("id" + index, { byteLength: 8 });`,
  });
  await stack.add(provider);
  const cwd = scratch();
  writeFiles(cwd, {
    "main.tf": `terraform {
        required_providers {
          random = { source = "registry.terraform.io/hashicorp/random" }
        }
      }
      resource "random_id" "id" {
        count       = ${COUNT}
        byte_length = 8
      }`,
  });
  const env = { PATH: process.env.PATH, HOME: cwd, CHECKPOINT_DISABLE: "1" };
  const runTofu = (...args: string[]) => must([tofu, ...args], { cwd, env });
  await runTofu("init", `-plugin-dir=${resolve(provider, "../../../../../..")}`);
  // Each side has its default parallelism. Even with no preview, each resource is planned before it is applied.
  const ours = async (...flags: string[]) => {
    const time = await seconds(() => stack.must("up", "--yes", ...flags));
    checkCount((await stack.resources()).filter(({ outputs }) => outputs?.hex));
    await stack.destroy();
    return time;
  };
  const theirs = async () => {
    const time = await seconds(() => runTofu("apply", "-auto-approve"));
    const state = join(cwd, "terraform.tfstate");
    checkCount(JSON.parse(readFileSync(state, "utf8")).resources[0].instances);
    rmSync(state);
    return time;
  };
  const samples = { direct: [] as number[], previewed: [] as number[], theirs: [] as number[] };
  for (let round = 0; round < 3; round++) {
    samples.direct.push(await ours("--skip-preview"));
    samples.theirs.push(await theirs());
    samples.previewed.push(await ours());
  }
  const row = { unit: "s", peer: "OpenTofu 1.11.5", theirs: median(samples.theirs) } as const;
  return [
    { ...row, work: `apply ${COUNT} random_id resources`, target: { faster: 3 }, ours: median(samples.direct) },
    { ...row, work: "the same, after a whole preview", target: { faster: 2 }, ours: median(samples.previewed) },
  ];
}

const USE = 'export const arn = new Bucket("b", { tags: { a: "b" } }).arn;';
const OUR_IMPORTS = {
  path: 'import { S3Bucket as Bucket } from "@pulumi/aws/s3bucket";',
  root: 'import { S3Bucket as Bucket } from "@pulumi/aws";',
};
const THEIR_IMPORTS = {
  path: 'import { Bucket } from "@pulumi/aws/s3/bucket";',
  root: 'import * as aws from "@pulumi/aws";\nconst { Bucket } = aws.s3;',
};

async function besidePublishedAws(): Promise<Row[]> {
  const stack = await terraformStack({});
  await stack.add(await providerBinary("aws"));
  const published = scratch();
  linkPackage(published, "@pulumi/aws", join(await npmPrefix(PUBLISHED_AWS), "node_modules/@pulumi/aws"));
  const rows: Row[] = [];
  for (const compiler of ["5.9", "7"] as const) {
    const check = (folder: string, source: string) => () => {
      writeFiles(folder, { "index.ts": source });
      return seconds(() => typeCheck(compiler, folder, "--skipLibCheck", "index.ts"));
    };
    const ours = (style: "path" | "root") => check(stack.dir, `${OUR_IMPORTS[style]}\n${USE}`);
    const work = (style: string) => `TypeScript ${compiler} checks one AWS bucket, imported from its ${style}`;
    for (const style of ["path", "root"] as const) {
      const times = await inTurns(3, ours(style), check(published, `${THEIR_IMPORTS[style]}\n${USE}`));
      const target = style === "path" ? { faster: 5 } : undefined;
      rows.push({ work: work(style), unit: "s", peer: PUBLISHED_AWS, target, ...times });
    }
    const overFloor = await inTurns(3, ours("path"), check(stack.dir, "export {};"));
    rows.push({ work: work("path"), unit: "s", peer: "an empty file", ...overFloor });
  }
  return rows;
}

export const benchmark: Benchmark = async () => [...(await besideOpenTofu()), ...(await besidePublishedAws())];
