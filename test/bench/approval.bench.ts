// What an `up` saves by starting its update during its preview, with a provider that is slow to start.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { debianProgram } from "../support/debian.js";
import { waitUntil } from "../support/process.js";
import { purlinCommand } from "../support/project.js";
import { terraformStack } from "../support/terraform-stack.js";
import { providerBinary } from "../support/terraform.js";
import { inTurns, seconds, type Benchmark } from "./measure.js";

const ROUNDS = 5;
const READING_MS = 2000;
/** The provider answers this by itself, and the endpoint is a closed port. */
const PROGRAM = 'import * as aws from "@pulumi/aws";\nexport const { partition } = aws.getPartitionOutput({});';
const OFFLINE = {
  AWS_ACCESS_KEY_ID: "test",
  AWS_SECRET_ACCESS_KEY: "test",
  AWS_REGION: "us-east-1",
  AWS_ENDPOINT_URL: "http://127.0.0.1:1",
};
const SKIPS = ["skipCredentialsValidation", "skipMetadataApiCheck", "skipRequestingAccountId"];

/** From the answer to the command's end. `script` gives it a terminal. */
async function afterYes({ dir, env }: { dir: string; env: NodeJS.ProcessEnv }): Promise<number> {
  const command = [...purlinCommand, "up"].map((word) => `'${word}'`).join(" ");
  const terminal = spawn(await debianProgram("script"), ["-qec", command, "/dev/null"], { cwd: dir, env });
  let shown = "";
  terminal.stdout.on("data", (text) => (shown += text));
  const ended = once(terminal, "close");
  await waitUntil("the question", () => shown.includes("[yes/No/details]"));
  await sleep(READING_MS);
  return seconds(async () => {
    terminal.stdin.write("yes\r");
    if ((await ended)[0] !== 0) throw new Error(`The update failed.\n${shown}`);
  });
}

export const benchmark: Benchmark = async () => {
  const stack = await terraformStack({ "index.ts": PROGRAM }, { env: OFFLINE });
  await stack.add(await providerBinary("aws"));
  await stack.configure(Object.fromEntries(SKIPS.map((name) => [`aws:${name}`, "true"])));
  await stack.up();
  const alone = () => seconds(stack.up);
  const apart = async () => (await seconds(() => stack.must("preview"))) + (await alone());
  const together = () => seconds(() => stack.must("up", "--yes"));
  return [
    {
      work: "the update after `yes`",
      unit: "s",
      peer: "up --skip-preview",
      ...(await inTurns(ROUNDS, () => afterYes(stack), alone)),
    },
    {
      work: "up --yes",
      unit: "s",
      peer: "preview, then up --skip-preview",
      ...(await inTurns(ROUNDS, together, apart)),
    },
  ];
};
