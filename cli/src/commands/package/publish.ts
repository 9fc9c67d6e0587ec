import { languageNamed, publishPackage } from "@purlin/packaging/release";
import { UserError } from "../../error-codes.js";
import { defineCommand, flag } from "../../kit/index.js";
import { publishToIndex } from "./publish-python.js";
import { printContents, printSummary, releaseFlags } from "./release.js";
import { schemaRequest, SOURCE_HELP } from "./request.js";

function refuseFlags(flags: Readonly<Record<string, unknown>>, owner: string): void {
  const given = Object.keys(flags).find((name) => flags[name] !== undefined);
  if (given === undefined) return;
  throw new UserError(`--${given} is for ${owner} packages only.`, {
    code: "cli/conflicting-flags",
    fix: "Leave it out.",
  });
}

export const command = defineCommand({
  description:
    "Makes the package, tries it in an empty project, and publishes it with your npm credentials. With " +
    "--language python, it uploads a wheel and a source archive to a Python index instead. It refuses a " +
    `version that is too small for what changed since the last release. ${SOURCE_HELP}`,
  args: "SOURCE [PARAMETER...]",
  flags: {
    language: flag.string("nodejs (the default) or python", { value: "NAME" }),
    indexUrl: flag.string("Where pip installs from, if that is not simple/ beside --registry", { value: "URL" }),
    tag: flag.string("The npm tag (default: npm's, or next for a prerelease)", { value: "TAG" }),
    access: flag.choice(["public", "restricted"], "Who may install a scoped package"),
    dryRun: flag.boolean("Upload nothing, and list the files, the size and the changes"),
    ...releaseFlags,
  },
  examples: [
    "purlin package publish . --dry-run",
    "purlin package publish schema.json --version 2.0.0-rc.1",
    "purlin package publish schema.json --language python",
  ],
  async run({ args, flags }, context) {
    const request = { ...schemaRequest(args, context), ...flags, references: flags.reference };
    const language = languageNamed(flags.language ?? "nodejs");
    if (language === "go") {
      const fix = "Run `purlin package gen-sdk --language go`, commit the module, and tag it in git.";
      throw new UserError("A Go module is not uploaded anywhere.", { code: "cli/conflicting-flags", fix });
    }
    if (language === "python") {
      refuseFlags({ tag: flags.tag, access: flags.access, binaries: flags.binaries }, "npm");
      return publishToIndex(request, context);
    }
    refuseFlags({ "index-url": flags.indexUrl }, "Python");
    const release = await publishPackage(request);
    const { main, platforms, version, tag, registry, isUploaded } = release;
    (isUploaded ? printSummary : printContents)(release, context);
    // The address may hold a password.
    const { origin, pathname } = new URL(registry);
    const place = `${tag === "latest" ? "" : ` as "${tag}"`}${isUploaded ? "" : ` to ${origin}${pathname}`}`;
    for (const { name } of [...platforms, main]) {
      context.print(`${isUploaded ? "Published" : "Would publish"} ${name}@${version}${place}.`);
    }
  },
});
