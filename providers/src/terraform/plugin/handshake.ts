// How a Terraform plugin is started, and how it says where it listens.
import { statSync } from "node:fs";
import { open } from "node:fs/promises";
import { errorCode, UserError } from "@purlin/support";
import type { Environment } from "@purlin/support/processes";
import type { ProtocolVersion } from "./services.js";

/** Not a secret: a plugin that does not find it assumes that a person ran it, and exits. */
const MAGIC_COOKIE = "d602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2";

/** ELF, a script, Windows, and Mach-O in its thin and universal forms. */
const PROGRAM_SIGNATURES = ["7f454c46", "2321", "4d5a", "cffaedfe", "cefaedfe", "cafebabe"];

const SMALL_PROVIDER_BYTES = 100_000_000;

const LOG_VARIABLES = ["SDK", "SDK_PROTO", "SDK_FRAMEWORK", "SDK_HELPER_SCHEMA", "SDK_MUX", "PROVIDER"];

export interface Handshake {
  readonly protocol: ProtocolVersion;
  readonly address: string;
}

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

export function notAProvider(file: string, why: string): UserError {
  return new UserError(`${file} is not a Terraform provider: ${why}`, {
    code: "terraform/not-a-provider",
    fix: "Give a provider's program, built for this machine, or a registry source such as hashicorp/random.",
  });
}

/** The system would hand any other executable file to the shell. */
export async function checkIsProgram(file: string): Promise<void> {
  let start: string;
  try {
    const handle = await open(file);
    const { buffer } = await handle.read(Buffer.alloc(4), 0, 4, 0).finally(() => handle.close());
    start = buffer.toString("hex");
  } catch (error) {
    throw notAProvider(file, `it cannot be read (${errorCode(error)}).`);
  }
  if (PROGRAM_SIGNATURES.some((signature) => start.startsWith(signature))) return;
  throw notAProvider(file, start.startsWith("504b") ? "it is a zip archive. Unpack it first." : "it is not a program.");
}

/** Reads a line such as `1|5|unix|/tmp/plugin123|grpc|`. Any other line gives nothing. */
export function parseHandshake(file: string, line: string): Handshake | undefined {
  const [, version, network, address, transport] = /^1\|(\d+)\|(unix|tcp)\|([^|]+)(?:\|(\w*))?/.exec(line) ?? [];
  if (address === undefined) return undefined;
  if ((version !== "5" && version !== "6") || transport !== "grpc") {
    throw new UserError(`${file} speaks version ${version} of Terraform's plugin protocol, and not 5 or 6.`, {
      code: "terraform/protocol",
      fix: "Use a release of the provider that works with Terraform 0.12 or later.",
    });
  }
  return { protocol: version === "5" ? 5 : 6, address: network === "unix" ? `unix:${address}` : address };
}
