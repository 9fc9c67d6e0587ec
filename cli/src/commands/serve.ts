import { resolve } from "node:path";
import type { OidcOptions, ServerOptions } from "@purlin/server/options";
import { UserError } from "../error-codes.js";
import { defineCommand, flag } from "../kit/index.js";
import { loadServer, storageFlags, storageOptions } from "./serve/server-package.js";

const DEFAULT_PORT = 7420;

function missing(name: string, other: string): UserError {
  return new UserError(`--${other} needs --${name}.`, { code: "cli/usage", fix: "Pass both, or neither." });
}

function tlsOf(cwd: string, certificate: string | undefined, key: string | undefined): ServerOptions["tls"] {
  if (certificate && key) return { certificateFile: resolve(cwd, certificate), keyFile: resolve(cwd, key) };
  if (certificate) throw missing("tls-key", "tls-cert");
  if (key) throw missing("tls-cert", "tls-key");
  return undefined;
}

function oidcOf({ issuer, clientId, ...rest }: Partial<OidcOptions>): OidcOptions | undefined {
  if (issuer && clientId) return { issuer, clientId, ...rest };
  if (issuer) throw missing("oidc-client-id", "oidc-issuer");
  if (clientId) throw missing("oidc-issuer", "oidc-client-id");
  if (rest.groupsClaim || rest.scopes) throw missing("oidc-issuer", rest.scopes ? "oidc-scopes" : "oidc-groups-claim");
  return undefined;
}

function stopSignal(): Promise<void> {
  return new Promise((stop) => {
    for (const name of ["SIGINT", "SIGTERM"]) process.on(name, () => stop());
  });
}

const maintenance = (name: "backup" | "restore" | "rotateKey") => async () => ({
  command: (await import("./serve/maintain.js"))[name],
});

export const command = defineCommand({
  description:
    "Keeps a team's stacks, with roles, sign-in and an audit log. Both Purlin and the Pulumi CLI can log in to it. " +
    "The first start prints the administrator's token, unless PURLIN_SERVER_ADMIN_TOKEN sets it.",
  flags: {
    ...storageFlags,
    port: flag.integer(`The port to listen on, ${DEFAULT_PORT} by default. 0 takes any that is free`),
    host: flag.string("The address to listen on, 127.0.0.1 by default", { value: "ADDRESS" }),
    publicUrl: flag.string("The address that people use", { value: "URL" }),
    tlsCert: flag.string("The TLS certificate and its chain, in PEM", { value: "FILE" }),
    tlsKey: flag.string("The certificate's key, in PEM", { value: "FILE" }),
    trustProxy: flag.commaList("The address or range of a proxy in front that has TLS", { value: "ADDRESS" }),
    oidcIssuer: flag.string("Let people sign in with this OpenID Connect provider", { value: "URL" }),
    oidcClientId: flag.string("The server's ID there. PURLIN_SERVER_OIDC_CLIENT_SECRET has its secret", {
      value: "ID",
    }),
    oidcScopes: flag.string('The scopes to ask for, "openid email profile" by default', { value: "SCOPES" }),
    oidcGroupsClaim: flag.string("The claim that lists a person's groups, groups by default", { value: "NAME" }),
    maxStateMb: flag.integer("The largest state that it takes, in megabytes, 64 by default"),
  },
  examples: [
    "purlin serve --data ./purlin-data",
    "purlin serve --database postgres://db/purlin --master-key master.key",
  ],
  subcommands: [
    { name: "backup", summary: "Save the server's data to a file", command: maintenance("backup") },
    { name: "restore", summary: "Fill a new database from a backup", command: maintenance("restore") },
    { name: "rotate-key", summary: "Change the master key", command: maintenance("rotateKey") },
  ],
  async run({ flags }, context) {
    const { oidcIssuer: issuer, oidcClientId: clientId, oidcGroupsClaim: groupsClaim, oidcScopes: scopes } = flags;
    const options: ServerOptions = {
      ...storageOptions(flags, context),
      host: flags.host,
      port: flags.port ?? DEFAULT_PORT,
      publicUrl: flags.publicUrl,
      tls: tlsOf(context.cwd, flags.tlsCert, flags.tlsKey),
      trustedProxies: flags.trustProxy,
      oidc: oidcOf({ issuer, clientId, groupsClaim, scopes }),
      maxStateMegabytes: flags.maxStateMb,
      log: (line) => context.stderr.write(line),
      onAdminToken: (token) => context.print(`The administrator's token, which is shown only now: ${token}`),
    };
    const server = await loadServer(context).startServer(options);
    const stopped = stopSignal();
    context.print(`Master key: ${server.masterKey} (no secret can be read without it)`);
    context.print(`Serving at ${server.url}`);
    await stopped;
    await server.close();
  },
});
