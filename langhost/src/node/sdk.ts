import { packagePath, packageVersion } from "@purlin/support";
import { UserError } from "../error-codes.js";
import { installedPackage, packageAt } from "../manifest.js";
import { badOption } from "../options.js";
import { HOST_EXPORT, type Sdk } from "../runner/messages.js";
import type { NodeOptions } from "./options.js";

/** Purlin where the project has it under either name, else the published SDK, else this copy of Purlin. */
export function chooseSdk(programDir: string, wanted: NodeOptions["sdk"]): Sdk {
  const installed = ["purlin", "@pulumi/pulumi"].map((name) => installedPackage(name, programDir));
  const purlin = installed.find((found) => found?.manifest.name === "purlin");
  const published = installed.find((found) => found?.manifest.name === "@pulumi/pulumi");
  if (wanted === "pulumi" && !published) {
    throw badOption(
      'The runtime option "sdk" is pulumi, but @pulumi/pulumi is not installed.',
      "Run `npm install @pulumi/pulumi`.",
    );
  }
  const takesPublished = wanted === "pulumi" || (wanted === undefined && !purlin);
  if (published && takesPublished) return { kind: "published", root: published.folder };
  return { kind: "purlin", root: purlin?.folder ?? packagePath() };
}

export function requireHostable(sdk: Sdk): Sdk {
  const manifest = sdk.kind === "purlin" ? packageAt(sdk.root)?.manifest : undefined;
  if (!manifest || `./${HOST_EXPORT}` in (manifest.exports as object)) return sdk;
  const problem = `This is Purlin ${packageVersion()}, which cannot run a program on the project's Purlin ${manifest.version}.`;
  throw new UserError(problem, {
    code: "program/other-purlin",
    at: { file: sdk.root },
    fix: `Install Purlin ${packageVersion()} in the project from its repository or a tarball, or use the project's own command: npx --no purlin.`,
  });
}
