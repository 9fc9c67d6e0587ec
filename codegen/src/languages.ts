// Every update loads this, so it imports no target until one is asked for.
import type { Target } from "./target.js";

/** The languages that SDKs are written in, by the name of their runtime. */
export const LANGUAGES = {
  nodejs: async () => (await import("./nodejs/index.js")).nodejs,
  python: async () => (await import("./python/index.js")).python,
  go: async () => (await import("./go/index.js")).go,
} satisfies Record<string, () => Promise<Target>>;

export type Language = keyof typeof LANGUAGES;
