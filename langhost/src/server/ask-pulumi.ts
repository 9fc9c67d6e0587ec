// The Pulumi CLI gives a provider neither the stack's config nor its state, and a replay needs both. So we ask it.
import { fromJson, SECRET_SIGNATURE, SIGNATURE_KEY, type JsonValue, type PropertyMap } from "@purlin/protocol/values";
import { findExecutable, runSupervised } from "@purlin/support/processes";
import type { ProgramConfig, SavedResource } from "../types.js";

/** With `--show-secrets`, state holds a secret's value as JSON text. */
function reviveSecret(_key: string, value: unknown): unknown {
  const { [SIGNATURE_KEY]: signature, plaintext } = Object(value) as Record<string, unknown>;
  if (signature !== SECRET_SIGNATURE || typeof plaintext !== "string") return value;
  return { [SIGNATURE_KEY]: signature, value: JSON.parse(plaintext, reviveSecret) as unknown };
}

/** Nothing when there is no answer, as when the CLI would have to prompt for a passphrase. */
async function ask<Answer>(command: readonly string[], stack: string): Promise<Answer | undefined> {
  const pulumi = findExecutable("pulumi", process.env);
  if (!pulumi) return undefined;
  const args = [...command, "--show-secrets", "--non-interactive", `--stack=${stack}`];
  const { code, stdout } = await runSupervised(pulumi, args, { cwd: process.cwd(), env: process.env });
  return code === 0 ? (JSON.parse(stdout, reviveSecret) as Answer) : undefined;
}

export async function askForConfig(stack: string): Promise<ProgramConfig | undefined> {
  const answer = await ask<Record<string, { value: string; secret: boolean }>>(["config", "--json"], stack);
  if (!answer) return undefined;
  const entries = Object.entries(answer);
  return {
    values: Object.fromEntries(entries.map(([key, { value }]) => [key, value])),
    secretKeys: entries.filter(([, { secret }]) => secret).map(([key]) => key),
  };
}

async function askForResources(stack: string): Promise<SavedResource[]> {
  type Exported = Omit<SavedResource, "inputs" | "outputs"> & { outputs?: JsonValue };
  const answer = await ask<{ deployment: { resources?: Exported[] } }>(["stack", "export"], stack);
  return (answer?.deployment.resources ?? []).map(({ urn, type, id, outputs = {}, delete: isCondemned }) => {
    return { urn, type, id, delete: isCondemned, outputs: fromJson(outputs) as PropertyMap };
  });
}

/** Asks on the first call, since most updates replay nothing. */
export function resourcesOnDemand(stack: string): () => Promise<SavedResource[]> {
  let asked: Promise<SavedResource[]> | undefined;
  return () => (asked ??= askForResources(stack));
}
