// Makes one package of the compiled workspaces, which are not published.
import { exportedFile } from "../workspaces.js";
import { shippedFile } from "./libraries.js";
import { relativeSpecifier, type Output } from "./output.js";

const ROOT_TYPES = "entries/src/index.d.ts";
const LAZY_NAMESPACES = ["automation", "dynamic", "provider"];

function withRelativeImports(file: string, text: string): string {
  // A generated SDK imports the package by its name. Elsewhere that name is text, in code that we print.
  const names = file.startsWith("generated/") ? "purlin" : '@purlin/[^"]+';
  const imports = new RegExp(String.raw`(require\(|from |import\(|import )"(${names})"`, "g");
  return text.replace(imports, (whole, lead: string, specifier: string) => {
    const target = exportedFile(specifier === "purlin" ? "@purlin/sdk-nodejs" : specifier);
    return target ? `${lead}"${relativeSpecifier(file, target.replace(/\.ts$/, ".js"))}"` : whole;
  });
}

function withShippedLibraries(file: string, code: string): string {
  return code.replace(/require\("([^".]+)"\)/g, (whole, specifier: string) => {
    const target = shippedFile(specifier);
    return target ? `require("${relativeSpecifier(file, target)}")` : whole;
  });
}

/** `export *` compiles to getters, which a test cannot spy on. So an entry is the very module that it exports. */
function asSameModule(code: string): string {
  return code.replace(/^__exportStar\((require\("[^"]+"\)), exports\);$/m, "exports = module.exports = $1;");
}

export function link(output: Output): void {
  for (const [file, bytes] of output) {
    if (!/\.(js|d\.ts)$/.test(file) || file.includes("/templates/")) continue;
    const text = withShippedLibraries(file, withRelativeImports(file, bytes.toString()));
    output.set(file, Buffer.from(file.startsWith("entries/") ? asSameModule(text) : text));
  }
  const namespaces = LAZY_NAMESPACES.map((name) => `export * as ${name} from "./${name}.js";\n`);
  output.set(ROOT_TYPES, Buffer.from([String(output.get(ROOT_TYPES)), ...namespaces].join("")));
}
