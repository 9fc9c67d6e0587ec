import { homedir } from "node:os";
import { join } from "node:path";
import { didYouMean } from "@purlin/support";
import { findExecutable, type Environment } from "@purlin/support/processes";
import { UserError } from "../error-codes.js";
import { entriesOf } from "../files.js";
import type { LanguageHost, ProgramSpec } from "../types.js";

const BUILT_IN = ["nodejs", "python", "go"];

/** On `PATH`, else the newest under `PULUMI_HOME`. */
function findLanguagePlugin(runtime: string, env: Environment): string | undefined {
  if (!/^[\w.-]+$/.test(runtime)) return undefined;
  const plugins = join(env["PULUMI_HOME"] || join(env["HOME"] ?? homedir(), ".pulumi"), "plugins");
  const installed = entriesOf(plugins)
    .map(({ name }) => name)
    .filter((name) => name === `language-${runtime}` || name.startsWith(`language-${runtime}-v`))
    .sort((left, right) => right.localeCompare(left, "en", { numeric: true }));
  const places = [env, ...installed.map((name) => ({ ...env, PATH: join(plugins, name) }))];
  return places.map((place) => findExecutable(`pulumi-language-${runtime}`, place)).find(Boolean);
}

export async function openOtherLanguage(spec: ProgramSpec): Promise<LanguageHost> {
  const { runtime, env } = spec;
  const file = findLanguagePlugin(runtime, env);
  if (file) return new (await import("./remote.js")).RemoteHost(spec, { file });
  if (runtime === "python") return new (await import("./python.js")).PythonHost(spec);
  if (runtime === "go") return new (await import("./go.js")).GoHost(spec);
  const isNodeAlias = /^(node|typescript|javascript|[tj]s)$/i.test(runtime);
  const guess = isNodeAlias ? 'Did you mean "nodejs"?' : didYouMean(runtime, BUILT_IN);
  const missing = new UserError(
    `The runtime "${runtime}" needs the plugin pulumi-language-${runtime}, which is not on PATH.`,
    {
      code: "program/unknown-runtime",
      at: { file: "Pulumi.yaml" },
      fix: guess ?? `Install the plugin. The runtimes ${BUILT_IN.join(", ")} need none.`,
    },
  );
  // A destroy or refresh runs no program, so the lack is an error only when one is wanted.
  return new (await import("./remote.js")).RemoteHost(spec, { missing });
}

export async function openClient(address: string, spec: ProgramSpec): Promise<LanguageHost> {
  return new (await import("./remote.js")).RemoteHost(spec, { address });
}
