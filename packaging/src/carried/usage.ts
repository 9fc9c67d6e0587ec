import type { Runtime } from "@purlin/codegen";
import type { PackageFiles } from "../packages/source.js";

const USAGE = `## Using it with the Pulumi CLI

This package brings its own plugin. The Pulumi CLI finds it when \`node_modules/.bin\` is on \`PATH\`:

\`\`\`sh
export PATH="$PWD/node_modules/.bin:$PATH"
pulumi up
\`\`\`
`;

/** What the README must say of a plugin that comes with the package, unless the author has said it. */
export function usageFor(runtime: Runtime, documents: PackageFiles): string | undefined {
  const isSaid = String(documents.get("README.md")?.content).includes("node_modules/.bin");
  return runtime === "@pulumi/pulumi" && !isSaid ? USAGE : undefined;
}
