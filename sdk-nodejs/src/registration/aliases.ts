import type { AliasInit } from "@purlin/protocol/messages";
import { hasMarker } from "../markers.js";
import { output } from "../output/index.js";
import type { Alias, ResourceOptions, URN } from "../resource/options.js";
import type { Resource } from "../resource/resource.js";
import type { Task } from "../scope/work.js";
import { settle, urnOf } from "./dependencies.js";

const WHAT = 'its option "aliases"';

async function toMessage(alias: URN | Alias, parentUrn: string, task: Task): Promise<AliasInit> {
  if (typeof alias === "string") return { urn: alias };
  const { name, type, stack, project } = alias as Record<string, string | undefined>;
  const spec = { name, type, stack, project };
  if (!("parent" in alias)) return { spec: { ...spec, parentUrn: parentUrn || undefined } };
  if (alias.parent === undefined) return { spec: { ...spec, noParent: true } };
  const isResource = hasMarker(alias.parent, "__pulumiResource");
  const oldParent = isResource ? await urnOf(alias.parent as Resource, task, WHAT) : (alias.parent as string);
  return { spec: { ...spec, parentUrn: oldParent } };
}

export async function aliasMessages(
  aliases: ResourceOptions["aliases"],
  parentUrn: string,
  task: Task,
): Promise<AliasInit[]> {
  const messages: AliasInit[] = [];
  for (const alias of aliases ?? []) {
    const { known, value } = await settle(output(alias), task, WHAT);
    if (known && value) messages.push(await toMessage(value as URN | Alias, parentUrn, task));
  }
  return messages;
}
