import { addPackage } from "@purlin/packaging";
import { defineCommand } from "../../kit/index.js";
import { generateFlags, onlyFlag, schemaRequest, SOURCE_HELP } from "./request.js";

export const command = defineCommand({
  description:
    "Generates an SDK into sdks/NAME, records it in Pulumi.yaml and package.json, and links it into node_modules. " +
    SOURCE_HELP,
  args: "SOURCE [PARAMETER...]",
  flags: { ...generateFlags, only: onlyFlag },
  examples: [
    "purlin package add ./schema.json",
    "purlin package add random@4.18.0",
    "purlin package add terraform-provider hashicorp/random 3.7.2",
  ],
  async run({ args, flags }, context) {
    const added = await addPackage({ ...schemaRequest(args, context), ...flags, references: flags.reference });
    const alias = added.name.replace(/-(.?)/g, (_, next: string) => next.toUpperCase());
    context.print(`Added ${added.name}${added.version ? ` ${added.version}` : ""} in ${added.folder}. Import it with:`);
    context.print(`  import * as ${alias} from "${added.npmName}";`);
    if (added.missing.length > 0) context.warn(`It depends on ${added.missing.join(", ")}. Run \`purlin install\`.`);
  },
});
