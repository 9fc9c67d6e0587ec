// What policy packs and the engine agree on beyond the messages.
export const ENFORCEMENT_LEVELS = ["advisory", "mandatory", "remediate", "disabled"] as const;

/** Starts the advisory notice of a policy that met an unknown value. */
export const NOT_CHECKED_YET = "Not checked yet:";
