import { readFileSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { linkPackage, scratch, writeFiles } from "../support/files.js";
import { npmPrefix } from "../support/peers.js";
import { must } from "../support/process.js";
import { terraformStack } from "../support/terraform-stack.js";
import { providerBinary, tofuCli } from "../support/terraform.js";
import { inTurns, seconds, type Benchmark, type Row } from "./measure.js";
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
  // Each side plans and then applies, with its default parallelism.
  const ours = async () => {
    const time = await seconds(() => stack.must("up", "--yes"));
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
  const work = `plan and apply ${COUNT} random_id resources`;
  return [{ work, unit: "s", peer: "OpenTofu 1.11.5", target: { faster: 3 }, ...(await inTurns(3, ours, theirs)) }];
}

const IMPORTS = [
  {
    style: "by its path",
    ours: 'import { S3Bucket as Bucket } from "@pulumi/aws/s3bucket";',
    theirs: 'import { Bucket } from "@pulumi/aws/s3/bucket";',
    target: { faster: 5 },
  },
  {
    style: "from the whole package",
    ours: 'import { S3Bucket as Bucket } from "@pulumi/aws";',
    theirs: 'import * as aws from "@pulumi/aws";\nconst { Bucket } = aws.s3;',
  },
];

async function besidePublishedAws(): Promise<Row[]> {
  const stack = await terraformStack({});
  await stack.add(await providerBinary("aws"));
  const published = scratch();
  linkPackage(published, "@pulumi/aws", join(await npmPrefix(PUBLISHED_AWS), "node_modules/@pulumi/aws"));
  const check = (folder: string, imports: string) => () => {
    writeFiles(folder, { "index.ts": `${imports}\nexport const arn = new Bucket("b", { tags: { a: "b" } }).arn;\n` });
    return seconds(() => typeCheck(folder, "--skipLibCheck", "index.ts"));
  };
  const rows: Row[] = [];
  for (const { style, ours, theirs, target } of IMPORTS) {
    const times = await inTurns(3, check(stack.dir, ours), check(published, theirs));
    rows.push({
      work: `type-check one AWS bucket, imported ${style}`,
      unit: "s",
      peer: PUBLISHED_AWS,
      target,
      ...times,
    });
  }
  return rows;
}

export const benchmark: Benchmark = async () => [...(await besideOpenTofu()), ...(await besidePublishedAws())];
