// Only the declarations that an entry of the package leads to are shipped.
import { posix } from "node:path";
import type { Output } from "./output.js";

const RELATIVE_IMPORT = /(?:from |import\(|import |require\()"(\.[^"]*)"/g;
/** Entries, and what is copied as it is. */
const ALWAYS_SHIPPED = /^(entries|generated)\/|\/templates\//;

export function dropPrivateTypes(output: Output): void {
  const declarations = [...output.keys()].filter((file) => file.endsWith(".d.ts"));
  const reached = new Set(declarations.filter((file) => ALWAYS_SHIPPED.test(file)));
  for (const file of reached) {
    for (const [, specifier = ""] of String(output.get(file) ?? "").matchAll(RELATIVE_IMPORT)) {
      reached.add(posix.join(posix.dirname(file), specifier).replace(/\.js$/, ".d.ts"));
    }
  }
  for (const file of declarations) {
    if (!reached.has(file)) output.delete(file);
  }
}
