// Packs a provider's code into one script, which its npm package carries beside the SDK.
import { isBuiltin } from "node:module";
import { join } from "node:path";
import { build, type BuildFailure, type BuildOptions, type Plugin } from "esbuild";
import { UserError } from "../../error-codes.js";
import type { Inference } from "../../inference/infer.js";
import type { ProviderManifest } from "../../inference/folder.js";

export interface BundleRequest {
  readonly folder: string;
  readonly entry: string;
  readonly manifest: ProviderManifest;
  readonly inference: Pick<Inference, "form" | "schema">;
  /** Packages that the user's installer brings. Everything else is bundled. */
  readonly external: readonly string[];
}

export interface Bundle {
  readonly extension: ".cjs" | ".mjs";
  readonly code: string;
}

// The engine reads the first line on standard output as the port.
const KEEP_STDOUT_CLEAR = "console.log = console.info = console.debug = console.error;";

// Each module system gets the names that only the other one has.
const FORMATS: Record<Bundle["extension"], BuildOptions> = {
  ".cjs": {
    format: "cjs",
    define: {
      "import.meta.url": "__purlinUrl",
      "import.meta.dirname": "__dirname",
      "import.meta.filename": "__filename",
    },
    banner: { js: '"use strict";\nconst __purlinUrl = require("node:url").pathToFileURL(__filename).href;' },
  },
  ".mjs": {
    format: "esm",
    define: { __dirname: "import.meta.dirname", __filename: "import.meta.filename" },
    banner: {
      js: 'import * as __purlinModule from "node:module";\nconst require = __purlinModule.createRequire(import.meta.url);',
    },
  },
};

function startScript({ entry, inference: { form, schema } }: BundleRequest): string {
  const names = Object.keys(schema.resources ?? {}).map((token) => token.slice(token.lastIndexOf(":") + 1));
  const components = `{ components: Object.fromEntries(${JSON.stringify(names)}.map((name) => [name, Object.values(entry).find((value) => value?.name === name)])) }`;
  return [
    'import { serveProvider } from "purlin/provider";',
    `import * as entry from ${JSON.stringify(entry)};`,
    `const schema = JSON.parse(${JSON.stringify(JSON.stringify(schema))});`,
    `serveProvider(${form === "definition" ? "entry.default" : components}, { schema });`,
  ].join("\n");
}

function externals(names: readonly string[]): Plugin {
  return {
    name: "externals",
    setup(bundler) {
      bundler.onResolve({ filter: /^[^./]/ }, ({ path }) => {
        // Users need not have the alias installed.
        const specifier = path.replace(/^@pulumi\/pulumi(?=\/|$)/, "purlin");
        const isExternal =
          isBuiltin(path) || names.some((name) => specifier === name || specifier.startsWith(`${name}/`));
        return isExternal ? { path: specifier, external: true } : undefined;
      });
    },
  };
}

async function bundleAs(extension: Bundle["extension"], request: BundleRequest): Promise<Bundle> {
  const { banner, ...format } = FORMATS[extension];
  const { outputFiles } = await build({
    ...format,
    banner: { js: `${banner?.js}\n${KEEP_STDOUT_CLEAR}` },
    stdin: { contents: startScript(request), resolveDir: request.folder },
    absWorkingDir: request.folder,
    bundle: true,
    platform: "node",
    target: "node20",
    keepNames: true,
    write: false,
    logLevel: "silent",
    plugins: [externals(["purlin", ...request.external])],
  });
  return { extension, code: `#!/usr/bin/env node\n${outputFiles[0]?.text}` };
}

function isBuildFailure(error: unknown): error is BuildFailure {
  return error instanceof Error && "errors" in error;
}

export async function bundleProvider(request: BundleRequest): Promise<Bundle> {
  try {
    if (request.manifest.type === "module") return await bundleAs(".mjs", request);
    return await bundleAs(".cjs", request).catch((error: unknown) => {
      const awaitsAtTop = isBuildFailure(error) && error.errors.some(({ text }) => /top-level await/i.test(text));
      if (!awaitsAtTop) throw error;
      return bundleAs(".mjs", request);
    });
  } catch (error) {
    const [first] = isBuildFailure(error) ? error.errors : [];
    if (!first) throw error;
    const { location } = first;
    throw new UserError(`The provider cannot be bundled: ${first.text}.`, {
      code: "provider/bundle",
      at: location
        ? { file: join(request.folder, location.file), line: location.line, column: location.column + 1 }
        : undefined,
    });
  }
}
