import { listResources } from "@purlin/automation";
import { defineCommand, flag, jsonFlag, stackFlag } from "../../kit/index.js";
import { stackFor } from "../../kit/workspace.js";

export const command = defineCommand({
  description: "Each resource comes after those that it depends on.",
  flags: {
    stack: stackFlag,
    urns: flag.boolean("Show URNs instead of names and types"),
    showSecrets: flag.boolean("Show IDs that hold a secret"),
    json: jsonFlag,
  },
  examples: ["purlin state ls", "purlin state ls --stack prod --json"],
  async run({ flags }, context) {
    const resources = await listResources(await stackFor(context, flags), flags.showSecrets);
    if (flags.json) return context.printJson(resources);
    if (resources.length === 0) return context.notice("The stack has no resources.");
    const rows = resources.map(({ name, type, urn, id = "", marks }) => [
      ...(flags.urns ? [urn] : [name, type]),
      id,
      marks.join(", "),
    ]);
    context.printTable([...(flags.urns ? ["URN"] : ["NAME", "TYPE"]), "ID", "NOTES"], rows);
  },
});
