// esbuild emits no CommonJS for a module with top-level await, so its body goes into an async function first.
import type * as Esbuild from "esbuild";

const IMPORT = /^import (?:[^;"]|"[^"\n]*")*;$/gm;
const EXPORT_ALL = /^export \* from ("[^"\n]*").*;$/gm;
const EXPORT_LIST = /^export \{([^;]*)\};$/m;

const blankOut = (statement: string): string => statement.replace(/[^\n]/g, "");

function exportGetters(list: string): string[] {
  const members = list.split(/,?\n/).map((member) => member.trim());
  return members.filter(Boolean).map((member) => {
    const [, local, exported = local] = /^(\S+)(?: as (.+))?$/.exec(member)!;
    return `${exported}: () => ${local}`;
  });
}

/**
 * An ES module with the same imports, whose other statements are in the function `__purlin.body`.
 * Every line keeps its number, so the inline source map stays true.
 */
export function wrapAsyncBody(source: string, options: Esbuild.TransformOptions): string {
  // With no template literals, no string spans lines, so what starts a line with `import` or `export` is a statement.
  const { code } = (require("esbuild") as typeof Esbuild).transformSync(source, {
    ...options,
    format: "esm",
    sourcemap: "inline",
    supported: { "template-literal": false },
    banner: ";",
  });
  const mapStart = code.lastIndexOf("//# sourceMappingURL=");
  const imports: string[] = [];
  const reexported: string[] = [];
  let getters: string[] = [];
  const body = code
    .slice(0, mapStart)
    .replace(IMPORT, (statement) => {
      imports.push(statement);
      return blankOut(statement);
    })
    .replace(EXPORT_ALL, (_statement, specifier: string) => {
      reexported.push(`__purlin_all${reexported.length}`);
      imports.push(`import * as ${reexported.at(-1)} from ${specifier};`);
      return "";
    })
    .replace(EXPORT_LIST, (statement, list: string) => {
      getters = exportGetters(list);
      return blankOut(statement);
    });
  const hasExports = getters.length + reexported.length > 0;
  const exports = hasExports ? `__purlin.defineExports({ ${getters.join(", ")} }, [${reexported.join(", ")}]);` : "";
  // `stdin_module` is what esbuild assigns `export =` to.
  const opening = `__purlin.body = async () => { const stdin_module = __purlin.module; ${exports}`;
  return `${opening}${body}};\n${imports.join("\n")}\n${code.slice(mapStart)}`;
}
