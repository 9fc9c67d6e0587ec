import { relative } from "node:path";
import { packPackage } from "@purlin/packaging/release";
import { defineCommand, flag } from "../../kit/index.js";
import { printContents, releaseFlags } from "./release.js";
import { schemaRequest, SOURCE_HELP } from "./request.js";

export const command = defineCommand({
  description:
    "Does all that `package publish` does but the upload, and leaves the npm tarballs and the plugin's archives in " +
    `a folder. ${SOURCE_HELP}`,
  args: "SOURCE [PARAMETER...]",
  flags: { out: flag.string("Where to write (default: here)", { short: "o", value: "DIR" }), ...releaseFlags },
  examples: ["purlin package pack . --out release", "purlin package pack schema.json --binaries dist --out release"],
  async run({ args, flags }, context) {
    const options = { ...flags, references: flags.reference, out: flags.out ?? "." };
    const packed = await packPackage({ ...schemaRequest(args, context), ...options });
    printContents(packed, context);
    for (const file of packed.written) context.print(`Wrote ${relative(context.cwd, file)}`);
  },
});
