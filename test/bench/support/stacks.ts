// The same program and provider, on Purlin or on the Pulumi CLI with its published SDK.
import { execFileSync } from "node:child_process";
import { delimiter, join } from "node:path";
import { repoRoot } from "../../support/files.js";
import { pulumiCli } from "../../support/peers.js";
import { project, publishedSdk, purlinCommand, type TestProject } from "../../support/project.js";
import { seconds } from "../measure.js";

/** A folder with a Pulumi CLI and its own language hosts. Without it, the peer is the packaged CLI on our host. */
const peerBin = process.env.PULUMI_PEER_BIN;
const OFFLINE = { PULUMI_SKIP_UPDATE_CHECK: "true" };
const peerVersion = peerBin
  ? String(execFileSync(join(peerBin, "pulumi"), ["version"], { env: { ...process.env, ...OFFLINE } }))
  : "3.125.0";

export const PEER = `Pulumi ${peerVersion.trim().replace(/^v/, "")}`;
export const UP = ["up", "--yes", "--skip-preview"];
export const DESTROY = ["destroy", "--yes", "--skip-preview"];
export const benchPath = [peerBin, join(__dirname, "bin"), process.env.PATH].filter(Boolean).join(delimiter);

export type Side = "purlin" | "pulumi";

/** About 1 KB. Its source is copied into programs. */
export function sampleProperties(index: number) {
  const texts = (prefix: string, count: number, size: number) =>
    Object.fromEntries(Array.from({ length: count }, (_, key) => [prefix + key, `${index}/${key}`.padEnd(size, ".")]));
  const rule = (port: number) => ({ port, protocol: "tcp", sources: ["10.0.0.0/8", "192.168.0.0/16"] });
  return { settings: texts("setting", 12, 36), labels: texts("label", 8, 16), rules: [22, 80, 443].map(rule) };
}

/** `link` gives more inputs for resource `i`, from the array `made` of those before it. */
export function thingsProgram(count: number, link = "{}"): string {
  return `
    const pulumi = require("@pulumi/pulumi");
    const __name = (value) => value; // The loader of this benchmark puts such calls into the function below.
    const sampleProperties = ${sampleProperties.toString()};
    const made = [];
    for (let i = 0; i < ${count}; i++) {
      made.push(new pulumi.CustomResource("instant:index:Thing", "thing" + i, { ...sampleProperties(i), ...(${link}) }));
    }
    exports.first = made[0].id;`;
}

export async function benchStack(side: Side, files: Record<string, string>, env: NodeJS.ProcessEnv = {}) {
  const stack = project(
    { "package.json": "{}", ...files },
    {
      command: side === "purlin" ? purlinCommand : [await pulumiCli()],
      pulumiSdk: side === "purlin" ? repoRoot : publishedSdk,
      env: { PATH: benchPath, PULUMI_DISABLE_REGISTRY_RESOLVE: "true", ...env },
    },
  );
  await stack.must("stack", "init", "dev");
  return stack;
}

export function timed(stack: TestProject, args: readonly string[]): Promise<number> {
  return seconds(() => stack.must(...args));
}

export const CYCLE = {
  up: UP,
  "up with no change": [...UP, "--expect-no-changes"],
  preview: ["preview"],
  destroy: DESTROY,
};

interface CycleOptions {
  steps?: Record<string, readonly string[]>;
  link?: string;
  env?: NodeJS.ProcessEnv;
}

/** The seconds of each step in turn, on a new stack. */
export async function timesOfCycle(side: Side, count: number, { steps = CYCLE, link, env }: CycleOptions = {}) {
  const stack = await benchStack(side, { "index.js": thingsProgram(count, link) }, env);
  const times: Record<string, number> = {};
  for (const [step, args] of Object.entries(steps)) times[step] = await timed(stack, args);
  return times;
}
