#!/usr/bin/env node
// The provider of dynamic resources under the Pulumi CLI, which starts it as `pulumi-resource-pulumi-nodejs`.
import { join, relative } from "node:path";
import { ResourceProvider } from "@purlin/protocol/messages";
import { connect, implement, type Client } from "@purlin/protocol/rpc";
import { splitUrn, type Urn } from "@purlin/protocol/urn";
import { ancestors, packageVersion, SETTINGS_LIMITS } from "@purlin/support";
import { readYaml } from "@purlin/support/yaml";
import { launchDynamicProvider } from "../dynamic/provider.js";
import { isFile, readText } from "../files.js";
import { NodeHost } from "../node/host.js";
import { askForConfig, resourcesOnDemand } from "../server/ask-pulumi.js";
import { forwardingProvider } from "../server/forwarding.js";
import { serveAsPlugin } from "../server/lifetime.js";
import { findHost } from "../server/rendezvous.js";
import type { ProgramSpec } from "../types.js";

type Provider = Client<typeof ResourceProvider>;

/** The CLI starts a provider in the program's folder, and tells it nothing of the project. */
async function findProject(): Promise<ProgramSpec> {
  const candidates = ancestors(process.cwd()).flatMap((folder) =>
    ["yaml", "yml"].map((ending) => join(folder, `Pulumi.${ending}`)),
  );
  const file = candidates.find(isFile);
  const spec = { projectDir: file ? join(file, "..") : process.cwd(), runtime: "nodejs", env: process.env };
  if (!file) return spec;
  const { value } = readYaml(readText(file), file, SETTINGS_LIMITS);
  const { main, runtime } = value as { main?: string; runtime?: { options?: ProgramSpec["options"] } };
  return { ...spec, main: main ?? relative(spec.projectDir, process.cwd()), options: runtime?.options };
}

async function launchHere(project: string, stack: string, address: string): Promise<Provider> {
  const config = await askForConfig(stack);
  const access = await new NodeHost(await findProject()).dynamicAccess();
  // Without its config the current program could set a provider up wrongly. A stored one brings its own.
  const usable = config ? access : { ...access, declaresProviders: false };
  const identity = { project, stack, organization: "organization", config: config ?? { values: {}, secretKeys: [] } };
  const link = { address, onOutput: (line: string) => console.error(line) };
  return launchDynamicProvider(usable, { ...identity, resources: resourcesOnDemand(stack) }, link).client;
}

void serveAsPlugin((engineAddress) => {
  let ofHost: Provider | undefined;
  let own: Promise<Provider> | undefined;
  const choose = async (urn: string): Promise<Provider> => {
    const { project, stack } = splitUrn(urn as Urn);
    const address = ofHost ? undefined : findHost(process.cwd(), project, stack, engineAddress);
    if (address) ofHost = connect(ResourceProvider, address);
    return ofHost ?? (own ??= launchHere(project, stack, engineAddress));
  };
  return implement(ResourceProvider, {
    ...forwardingProvider(choose),
    getPluginInfo: () => ({ version: packageVersion() }),
    configure: () => ({ acceptSecrets: true }),
    cancel: () => {},
  });
});
