import { getSchema } from "@purlin/packaging";
import { defineCommand } from "../../kit/index.js";
import { schemaRequest, SOURCE_HELP } from "./request.js";

export const command = defineCommand({
  description: SOURCE_HELP,
  args: "SOURCE [PARAMETER...]",
  examples: ["purlin package get-schema random@4.18.0", "purlin package get-schema ./bin/pulumi-resource-shop"],
  async run({ args }, context) {
    context.printJson(await getSchema(schemaRequest(args, context)));
  },
});
