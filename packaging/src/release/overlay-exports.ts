// What a package's overlay gives its users, which no schema tells.

/** The texts of declaration files, by their path in the package. */
export type Declarations = ReadonlyMap<string, string>;

const GENERATED = /^\/\/.*\bgenerated\b/i;
/** As the compiler prints them. */
const EXPORT =
  /^export (?:declare )?(?:abstract |const (?=enum))?(?:function|const|let|var|class|enum|namespace|interface|type|\* as) ([\w$]+)|^export (?:type )?\{([^}]*)\}/gm;

/** Paths that start with `_` are the package's own business. */
export function isPublicDeclaration(path: string): boolean {
  return path.endsWith(".d.ts") && !/(^|\/)(_|node_modules\/)/.test(path);
}

function exportedNames(text: string): string[] {
  return Array.from(text.matchAll(EXPORT)).flatMap(([, name, list = ""]) => {
    return name ?? list.match(/[\w$]+(?=\s*(,|$))/g) ?? [];
  });
}

/** Completes a sentence about the package for each hand-written export that is gone. */
export function lostOverlayExports(before: Declarations, after: Declarations): string[] {
  const handWritten = [...before].filter(([, text]) => !GENERATED.test(text));
  return handWritten.flatMap(([path, text]) => {
    const now = after.get(path) ?? "";
    // The name may now come through `export *`, from a file that is not compared.
    if (/^export \* from/m.test(now)) return [];
    const kept = new Set(exportedNames(now));
    const lost = [...new Set(exportedNames(text))].filter((name) => !kept.has(name));
    return lost.map((name) => `no longer exports ${name} from its overlay's ${path.replace(/\.d\.ts$/, "")}`);
  });
}
