// Takes OpenTofu and Purlin through the same edits, and compares what exists after each.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { startVault } from "../../state/support/servers.js";
import { Editor, type Graph } from "./graph.js";
import { openTofu, purlin, type Access, type Outcome, type Tool } from "./tools.js";

export async function vaultAccess(): Promise<Access> {
  const { url, env, stop } = await startVault();
  onTestFinished(stop);
  return { address: url, token: env.VAULT_SERVER_TOKEN };
}

export async function askVault({ address, token }: Access, path: string, method = "GET") {
  const response = await fetch(`${address}/v1/${path}`, { method, headers: { "x-vault-token": token } });
  return response.status === 200 ? (await response.json()).data : undefined;
}

/** The mounts, secrets and policies whose names start with `side`, by their paths in Vault's API. */
async function vaultObjects(vault: Access, side: string): Promise<Record<string, unknown>> {
  const objects: Record<string, unknown> = {};
  for (const [path, mount] of Object.entries<any>(await askVault(vault, "sys/mounts"))) {
    if (!path.startsWith(side)) continue;
    objects[`sys/mounts/${path}`] = [mount.description, mount.local, mount.config.default_lease_ttl];
    const { keys = [] } = (await askVault(vault, `${path}?list=true`)) ?? {};
    for (const key of keys) objects[path + key] = await askVault(vault, path + key);
  }
  for (const name of (await askVault(vault, "sys/policy")).keys.filter((each: string) => each.startsWith(side))) {
    objects[`sys/policy/${name}`] = (await askVault(vault, `sys/policy/${name}`)).rules;
  }
  return objects;
}

function filesOf({ dir }: Tool): Record<string, string> {
  const names = existsSync(join(dir, "out")) ? readdirSync(join(dir, "out")) : [];
  return Object.fromEntries(names.map((name) => [name, readFileSync(join(dir, "out", name), "utf8")]));
}

/** All that the tool has made, with its name and its random values put in words that are the same for both. */
async function worldOf(tool: Tool, { outputs }: Outcome, { nodes }: Graph, vault: Access): Promise<unknown> {
  const world = {
    names: Object.keys(outputs).sort(),
    files: filesOf(tool),
    vault: await vaultObjects(vault, tool.side),
  };
  let text = JSON.stringify(world).replaceAll(`${tool.side}-`, "SIDE-");
  for (const { id, kind, name } of nodes) {
    if (kind === "pet") text = text.replaceAll(outputs[name].id, `<${id}>`);
    if (kind === "password") text = text.replaceAll(outputs[name].result, `<${id}>`);
  }
  return JSON.parse(text);
}

/** What a server that was left still has would be in the way on coming back. */
async function clear(vault: Access, { side }: Tool): Promise<void> {
  const paths = Object.keys(await vaultObjects(vault, side)).filter((path) => path.startsWith("sys/"));
  for (const path of paths) await askVault(vault, path, "DELETE");
}

export async function compareOver(edits: number, seed: number): Promise<void> {
  const [theirs, ours, ...vaults] = await Promise.all([openTofu(), purlin(), vaultAccess(), vaultAccess()]);
  const editor = new Editor(seed);
  const { graph } = editor;
  const history: string[] = [];
  for (let step = 0; step <= edits; step++) {
    history.push(step === 0 ? `seed ${seed}` : editor.edit());
    const story = `${history.join("\n")}\n`;
    const [vault, left] = [vaults[graph.server], vaults[1 - graph.server]];
    const deploy = async (tool: Tool) => {
      const outcome = await tool.deploy(graph, vault).catch((error) => expect.fail(story + error.message));
      await clear(left, tool);
      return { made: outcome.made, world: await worldOf(tool, outcome, graph, vault) };
    };
    const [expected, actual] = await Promise.all([deploy(theirs), deploy(ours)]);
    expect(actual.world, story).toEqual(expected.world);
    expect(expected.made, story).toEqual(expect.arrayContaining(actual.made));
    if (step === 0) expect(actual.made).toHaveLength(graph.nodes.length + 1);
  }
}
