/** The paths and texts of the files under runtime/. */
export const RUNTIME_FILES: readonly (readonly [path: string, text: string])[];
