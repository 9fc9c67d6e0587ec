// Stands in for the Pulumi CLI, whose packaged release is too old to make some of these calls.
import { join } from "node:path";
import { Engine, LanguageRuntime } from "@purlin/protocol/messages";
import { connect, implement, relayOnLoopback, serve } from "@purlin/protocol/rpc";
import { onTestFinished } from "vitest";
import { startLanguagePlugin } from "../../../../langhost/src/languages/plugin-process.js";
import { repoRoot, scratch } from "../../../support/files.js";
import { cleanEnv } from "../../../support/project.js";

const LANGUAGE_PLUGIN = join(repoRoot, "dist/entries/src/bin/language-plugin.js");

export async function serveOnLoopback(service, handlers): Promise<string> {
  const server = await serve(implement(service, handlers));
  const relay = await relayOnLoopback(server.address);
  onTestFinished(async () => {
    relay.close();
    await server.close();
  });
  return relay.address;
}

export function programInfo(folder: string, options = {}) {
  return { rootDirectory: folder, programDirectory: folder, entryPoint: ".", options };
}

export async function languageService() {
  const engineAddress = await serveOnLoopback(Engine, { log() {} });
  const options = { cwd: scratch(), env: { ...cleanEnv(), PULUMI_HOME: scratch() } };
  const plugin = await startLanguagePlugin(LANGUAGE_PLUGIN, engineAddress, options, () => {});
  onTestFinished(() => void plugin.process.stop(0));
  const open = (service, address: string): any => {
    const client = connect(service, address);
    onTestFinished(client.close);
    return client;
  };

  const host = open(LanguageRuntime, plugin.address);

  /** Resolves once the plugin has printed its port. */
  async function runPlugin(service, kind: string, folder: string) {
    const stream = host.runPlugin({ info: programInfo(folder), pwd: options.cwd, args: [engineAddress], kind });
    const first = (await stream.next()).value;
    const rest = async () => {
      let [printed, code] = ["", undefined];
      for await (const { stdout = "", stderr = "", exitcode } of stream) {
        printed += Buffer.from(stdout).toString() + Buffer.from(stderr).toString();
        code = exitcode;
      }
      return { printed, code };
    };
    const client = open(service, `127.0.0.1:${Number(String(Buffer.from(first.stdout ?? first.stderr)))}`);
    return { client, rest, hangUp: () => stream.return() };
  }

  return { host, runPlugin };
}
