// TypeScript's API is an ES module, which Node 20.18 cannot load while a `require` waits for a file to be compiled.
// Its two entries share symbols, so they must be in one bundle.
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { buildSync } from "esbuild";

export function prebuild(): void {
  const licence = readFileSync(join(dirname(require.resolve("typescript/package.json")), "LICENSE"), "utf8");
  const client = join(__dirname, "../src/typescript/native-client.built");
  buildSync({
    stdin: { contents: readFileSync(`${client}.d.ts`, "utf8"), resolveDir: __dirname },
    outfile: `${client}.js`,
    bundle: true,
    platform: "node",
    target: "node20",
    minify: true,
    footer: { js: `/*\nTypeScript, by Microsoft Corporation.\n\n${licence}*/` },
    logLevel: "error",
  });
}
