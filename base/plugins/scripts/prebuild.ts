// The package `openpgp` is 17 MB, of which Node runs one file of 400 KB. Only that is shipped. Its licence, the LGPL,
// asks that it can be swapped for another build, so it stays a file of its own, with the licence after it.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

export function prebuild(): void {
  const library = require.resolve("openpgp");
  const licence = readFileSync(join(library, "../../../LICENSE"), "utf8");
  const code = readFileSync(library, "utf8").replace(/^\/\/# sourceMappingURL=.*$/m, "");
  const text = `${code}\n/*\n${licence}*/\n`;
  writeFileSync(join(__dirname, "../src/terraform/openpgp.built.js"), text);
}
