/** What the provider is told of its process, so that it can also run inside the engine's. */
export interface Surroundings {
  /** Relative paths start here: the program's folder. */
  readonly cwd: string;
  readonly env: Readonly<Record<string, string | undefined>>;
  /** Ends the commands that are running, as the end of the provider's own process would. */
  readonly stopped?: AbortSignal;
}
