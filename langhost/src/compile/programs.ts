import type { EmitRequest } from "./types.js";

/** Parsing is most of the work, so the files of one context that have the same options share a program. */
export function reusePrograms<Program>(): (request: EmitRequest, create: () => Program) => Program {
  const programs = new WeakMap<object, Map<string, Program>>();
  return ({ context, options }, create) => {
    const byOptions = programs.get(context!) ?? new Map<string, Program>();
    programs.set(context!, byOptions);
    const key = JSON.stringify(options);
    if (!byOptions.has(key)) byOptions.set(key, create());
    return byOptions.get(key)!;
  };
}
