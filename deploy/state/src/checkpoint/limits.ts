export const MEGABYTE = 2 ** 20;

/** The most that Node reads, writes or hashes at once. */
export const LARGEST_STATE_BYTES = 2048 * MEGABYTE - 1;

/** Where an update stops growing its state or its journal. The rest is room for the results of work in flight. */
export const GROWTH_LIMIT_BYTES = 1536 * MEGABYTE;
