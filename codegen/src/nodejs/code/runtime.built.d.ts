/** The functions of ../runtime as one CommonJS text, made by scripts/prebuild.ts. */
export const RUNTIME: string;
