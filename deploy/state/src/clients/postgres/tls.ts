import { join } from "node:path";
import { checkServerIdentity, type ConnectionOptions, type SecureVersion } from "node:tls";
import { userHome, type StateContext } from "@purlin/support";
import { readIfPresent } from "@purlin/support/files";
import { readTlsFile } from "../tls-files.js";
import type { ServiceUrl } from "../url.js";
import type { Setting } from "./settings.js";

const MODES = ["disable", "allow", "prefer", "require", "verify-ca", "verify-full"];
/** In `~/.postgresql`. */
const USUAL_FILES = {
  sslcert: "postgresql.crt",
  sslkey: "postgresql.key",
  sslrootcert: "root.crt",
  sslcrl: "root.crl",
};

function tlsOptions(mode: string, host: string, setting: Setting, context: StateContext): ConnectionOptions {
  const read = (name: keyof typeof USUAL_FILES): Buffer | undefined =>
    readTlsFile(name, setting(name), context) ??
    readIfPresent(join(userHome(context.env), ".postgresql", USUAL_FILES[name]));
  const ca = setting("sslrootcert") === "system" ? undefined : read("sslrootcert");
  const cert = read("sslcert");
  return {
    ca,
    cert,
    key: cert && read("sslkey"),
    passphrase: setting("sslpassword"),
    crl: read("sslcrl"),
    minVersion: setting("ssl_min_protocol_version") as SecureVersion | undefined,
    maxVersion: setting("ssl_max_protocol_version") as SecureVersion | undefined,
    // In libpq, a root certificate makes the weaker modes check the chain too.
    rejectUnauthorized: mode.startsWith("verify") || ca !== undefined,
    // With `hostaddr`, the name to check is not the one that was connected to.
    checkServerIdentity: (_address, peer) => (mode === "verify-full" ? checkServerIdentity(host, peer) : undefined),
  };
}

/** The ways to try a server, in order. `false` is without TLS. */
export function tlsChoices(
  url: ServiceUrl,
  host: string,
  setting: Setting,
  context: StateContext,
): (ConnectionOptions | false)[] {
  const trustsSystem = setting("sslrootcert") === "system";
  // Pulumi's driver has `require` for its default, where libpq has `prefer`.
  const mode = setting("sslmode") ?? (trustsSystem ? "verify-full" : "require");
  if (!MODES.includes(mode)) throw url.error(`has the sslmode "${mode}".`, `Use one of: ${MODES.join(", ")}.`);
  if (trustsSystem && mode !== "verify-full") throw url.error("needs sslmode=verify-full with sslrootcert=system.");
  const isLocalSocket = host.startsWith("/");
  if (mode === "disable" || isLocalSocket) return [false];
  const options = tlsOptions(mode, host, setting, context);
  if (mode === "allow") return [false, options];
  return mode === "prefer" ? [options, false] : [options];
}
