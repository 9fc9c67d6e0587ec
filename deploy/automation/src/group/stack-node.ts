// Apart from the rest of the group, so that the public types do not pull in the engine's.
export interface StackNode {
  /** Such as `network/dev`. */
  readonly name: string;
  /** The project's folder, relative to the one that holds them all. */
  readonly folder: string;
  readonly reads: readonly string[];
  /** Why its preview failed. `reads` then has what the preview found and what the state says, and may lack some. */
  readonly failure?: string;
}
