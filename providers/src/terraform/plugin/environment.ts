// The variables that a plugin is started with.
import { statSync } from "node:fs";
import type { Environment } from "@purlin/support/processes";

/** Not a secret: a plugin that does not find it assumes that a person ran it, and exits. */
const MAGIC_COOKIE = "d602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2";

const SMALL_PROVIDER_BYTES = 100_000_000;

const LOG_VARIABLES = ["SDK", "SDK_PROTO", "SDK_FRAMEWORK", "SDK_HELPER_SCHEMA", "SDK_MUX", "PROVIDER"];

export function pluginEnvironment(
  env: Environment,
  { file, name }: { file: string; name: string },
  socketFolder: string,
): Environment {
  // Unless told otherwise, a plugin formats trace logs for every call, which costs more than many calls do.
  const logs = [...LOG_VARIABLES, `PROVIDER_${name.toUpperCase().replaceAll("-", "_")}`];
  const quiet = env.TF_LOG ? {} : Object.fromEntries(logs.map((area) => [`TF_LOG_${area}`, "off"]));
  return {
    ...quiet,
    // With a small heap, Go collects garbage so often that it takes a third of the time. A large provider keeps the default.
    ...(statSync(file).size < SMALL_PROVIDER_BYTES ? { GOGC: "400" } : {}),
    ...env,
    TF_PLUGIN_MAGIC_COOKIE: MAGIC_COOKIE,
    PLUGIN_PROTOCOL_VERSIONS: "5,6",
    PLUGIN_UNIX_SOCKET_DIR: socketFolder,
    PLUGIN_CLIENT_CERT: undefined,
  };
}
