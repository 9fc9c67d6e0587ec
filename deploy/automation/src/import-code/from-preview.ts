import { Identifiers } from "@purlin/codegen";
import { parentOf, type RunRecord } from "@purlin/display";
import { isProviderType, parseProviderReference, ROOT_STACK_TYPE, urnName, urnType } from "@purlin/protocol/urn";
import type { Urn } from "@purlin/protocol/urn";
import { writeUserFile, type UserFolder } from "@purlin/support/files";
import type { ImportResource } from "./document.js";
import { ID_PLACEHOLDER } from "./request.js";

/** An import file with an entry for each resource that a preview would create. The user fills in the IDs. */
export function importFileForCreates(record: RunRecord): string {
  const creates = record.changes.filter(({ op, type }) => {
    return op === "create" && type !== ROOT_STACK_TYPE && !isProviderType(type);
  });
  const identifiers = new Identifiers();
  const labels = new Map(creates.map(({ urn, name }) => [urn, identifiers.claim(name)]));
  const nameTable = new Map<string, Urn>();
  const labelOf = (urn: Urn | undefined): string | undefined => {
    if (!urn || urnType(urn) === ROOT_STACK_TYPE || record.find(urn)?.step.internal) return undefined;
    if (!labels.has(urn)) {
      labels.set(urn, identifiers.claim(urnName(urn)));
      nameTable.set(labels.get(urn)!, urn);
    }
    return labels.get(urn);
  };
  const resources = creates.map((change): ImportResource => {
    const { urn, type, name, step } = change;
    const provider = parseProviderReference(step.provider ?? "")?.urn;
    const version = provider && record.find(provider)?.step.new?.inputs["version"];
    return {
      type,
      name: labels.get(urn),
      logicalName: labels.get(urn) === name ? undefined : name,
      ...(step.new?.custom ? { id: ID_PLACEHOLDER } : { component: true }),
      parent: labelOf(parentOf(change)),
      provider: labelOf(provider),
      version: typeof version === "string" ? version : undefined,
    };
  });
  return `${JSON.stringify({ nameTable: Object.fromEntries(nameTable), resources }, undefined, 2)}\n`;
}

/** Once an ID is filled in, the file is the user's work. */
function isEarlierOutput(start: string): boolean {
  const ids = [...start.matchAll(/"id":\s*"([^"]*)/g)];
  return start.startsWith('{\n  "nameTable": {') && ids.every(([, id]) => id === ID_PLACEHOLDER);
}

export function writeImportFile(folder: UserFolder, file: string, record: RunRecord): Promise<void> {
  return writeUserFile(folder, file, importFileForCreates(record), { isEarlierOutput });
}
