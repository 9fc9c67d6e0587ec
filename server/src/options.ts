// Where the CLI and the server's package meet. It imports nothing, so the CLI is built without the server.

export interface OidcOptions {
  readonly issuer: string;
  readonly clientId: string;
  /** The claim that lists a person's groups. */
  readonly groupsClaim?: string;
  readonly scopes?: string;
}

/** Where the data and its key are. Paths are absolute. */
export interface StorageOptions {
  /** The folder of the SQLite database, and of the master key unless `masterKey` is set. */
  readonly data?: string;
  /** A `postgres://` URL. */
  readonly database?: string;
  /** A file, or the URL of a key service. */
  readonly masterKey?: string;
  readonly env: Readonly<Record<string, string | undefined>>;
  readonly cwd: string;
}

export interface ServerOptions extends StorageOptions {
  readonly host?: string;
  /** 0 takes any that is free. */
  readonly port: number;
  /** The address that people use. */
  readonly publicUrl?: string;
  readonly tls?: { readonly certificateFile: string; readonly keyFile: string };
  /** The addresses or ranges of the proxies whose `X-Forwarded-For` is believed. */
  readonly trustedProxies?: readonly string[];
  readonly oidc?: OidcOptions;
  readonly maxStateMegabytes?: number;
  /** Takes each line of the log, with its line break. */
  readonly log: (line: string) => void;
  /** Called with the administrator's token if this start made one. */
  readonly onAdminToken?: (token: string) => void;
}

export interface RunningServer {
  readonly url: string;
  /** The file or key service that it came from. After a rotation or a restore, that need not be in the data folder. */
  readonly masterKey: string;
  /** Takes no more requests, finishes those under way, and closes the database. */
  close(): Promise<void>;
}

export interface ServerPackage {
  readonly version: string;
  startServer(options: ServerOptions): Promise<RunningServer>;
  /** Resolves with the number of stacks. */
  backUp(options: StorageOptions, file: string): Promise<number>;
  restore(options: StorageOptions, file: string): Promise<number>;
  rotateMasterKey(options: StorageOptions, newKey: string): Promise<number>;
}
