import { UserError } from "../error-codes.js";
import { isMarkedAsEsModule } from "../loader/interop.js";

function mainExport(exports: unknown, isEsModule: boolean): unknown {
  if (!isMarkedAsEsModule(exports)) return exports;
  const { default: main, ...named } = exports as Record<string, unknown>;
  if (main === undefined) return named;
  const isAlone = Object.keys(named).length === 0;
  // In CommonJS, Pulumi keeps a default value as an output of that name.
  if (isAlone && (isEsModule || typeof main === "function")) return main;
  if (!isEsModule) return { default: main, ...named };
  throw new UserError("The program has both a default export and named exports.", {
    code: "program/mixed-exports",
    fix: "Export the stack's outputs in one of the two ways.",
  });
}

/** What the entry file exports, or what the function that it exports returns. */
export function stackOutputsOf(exports: unknown, isEsModule: boolean): unknown {
  const main = mainExport(exports, isEsModule);
  return typeof main === "function" ? main() : main;
}
