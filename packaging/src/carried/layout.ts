// Where a package keeps its provider.

/** The author's own files lie here as they do in the provider's folder. */
export const PROVIDER_FOLDER = "_provider";
export const LAUNCHER = `${PROVIDER_FOLDER}/plugin.cjs`;
/** What we build goes in this folder of the provider's. */
export const BUILT = "_plugin";
