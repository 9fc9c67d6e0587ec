import { getTag, removeTag, setTag } from "@purlin/automation";
import { defineCommand, jsonFlag, stackFlag } from "../../kit/index.js";
import { stackFor } from "../../kit/workspace.js";

const list = defineCommand({
  flags: { stack: stackFlag, json: jsonFlag },
  examples: ["purlin stack tag ls"],
  async run({ flags }, context) {
    const tags = await (await stackFor(context, flags)).stored.tags();
    if (flags.json) context.printJson(tags);
    else context.printTable(["NAME", "VALUE"], Object.entries(tags));
  },
});

const get = defineCommand({
  args: "NAME",
  flags: { stack: stackFlag },
  examples: ["purlin stack tag get team"],
  async run({ args: [name = ""], flags }, context) {
    context.print(await getTag(await stackFor(context, flags), name));
  },
});

const set = defineCommand({
  args: "NAME VALUE",
  flags: { stack: stackFlag },
  examples: ["purlin stack tag set team payments"],
  async run({ args: [name = "", value = ""], flags }, context) {
    await setTag(await stackFor(context, flags), name, value);
  },
});

const remove = defineCommand({
  args: "NAME",
  flags: { stack: stackFlag },
  examples: ["purlin stack tag rm team"],
  async run({ args: [name = ""], flags }, context) {
    await removeTag(await stackFor(context, flags), name);
  },
});

export const command = defineCommand({
  examples: ["purlin stack tag set team payments"],
  subcommands: [
    { name: "ls", aliases: ["list"], summary: "List the tags", command: list },
    { name: "get", summary: "Print a tag's value", command: get },
    { name: "set", summary: "Set a tag", command: set },
    { name: "rm", aliases: ["remove", "delete"], summary: "Remove a tag", command: remove },
  ],
});
