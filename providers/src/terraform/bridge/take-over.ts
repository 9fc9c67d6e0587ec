// Makes a resource of an object in a Terraform state file. That needs no import support from its provider.
import { existsSync } from "node:fs";
import { isAbsolute, resolve } from "node:path";
import type { ReadRequest, ReadResponseInit } from "@purlin/protocol/messages";
import { isList, isMap, isSecret, makeSecret } from "@purlin/protocol/values";
import type { PropertyMap, PropertyPath, PropertyValue } from "@purlin/protocol/values";
import { portableRelative } from "@purlin/support";
import { UserError } from "../../error-codes.js";
import { takesFile } from "../schema/file-fields.js";
import { findChanges } from "../values/changes.js";
import { toPropertyPath } from "../values/paths.js";
import { mapEntries, memberOf, type TfObject } from "../values/types.js";
import type { Instance, MemberCalls } from "./calls.js";
import { fileDigests } from "./edited-files.js";
import { tryPlan, type Neighbours } from "./fewest-inputs.js";
import type { SavedIdentity } from "./identity.js";
import { importedInputs } from "./imported-inputs.js";
import { idOf, NO_ID, saveInstance, toOutputs } from "./saved-state.js";

const OBJECT_KEY = "__terraformObject";

/** An object as a state file has it. */
export interface TerraformObject extends Neighbours {
  readonly attributes: Readonly<Record<string, unknown>>;
  readonly schemaVersion: number;
  /** In base64. */
  readonly privateData?: string;
  readonly identity?: SavedIdentity;
  readonly tainted: boolean;
  /** By Terraform's names. */
  readonly sensitivePaths: readonly PropertyPath[];
  /** Where Terraform's relative paths start. */
  readonly folder: string;
}

/** What to read the object from. Values that hold one of `secrets` come back secret. */
export function takeOverProperties(object: TerraformObject, secrets: readonly string[]): PropertyMap {
  return { [OBJECT_KEY]: JSON.stringify(object), secrets: makeSecret(secrets) };
}

export function isTakeOver({ properties }: ReadRequest): boolean {
  return typeof properties[OBJECT_KEY] === "string";
}

function markAt(value: PropertyValue, [key, ...rest]: PropertyPath): PropertyValue {
  if (value === null || isSecret(value)) return value;
  if (key !== undefined && isList(value)) {
    return value.map((item, index) => (index === key ? markAt(item, rest) : item));
  }
  if (key !== undefined && isMap(value)) {
    return mapEntries(value, (item, name) => (name === key ? markAt(item, rest) : item));
  }
  return makeSecret(value);
}

function markedOutputs(calls: MemberCalls, state: TfObject, { sensitivePaths }: TerraformObject): PropertyMap {
  let outputs = toOutputs(calls, state, {});
  for (const keys of sensitivePaths) {
    const steps = keys.map((key) => (typeof key === "number" ? { index: key } : { attribute: key }));
    const path = toPropertyPath(calls.shape, { steps });
    if (path.length > 0) outputs = markAt(outputs, path) as PropertyMap;
  }
  return outputs;
}

async function upgraded(calls: MemberCalls, object: TerraformObject): Promise<Instance> {
  if (object.schemaVersion > calls.schema.version) {
    throw new UserError(`A newer version of the provider saved this ${calls.schema.name}.`, {
      code: "terraform/newer-state",
      fix: "Add the version that Terraform uses with `purlin package add terraform-provider SOURCE VERSION`.",
    });
  }
  return {
    state: await calls.upgrade(object.attributes, object.schemaVersion),
    privateData: Buffer.from(object.privateData ?? "", "base64"),
    identity: object.identity && (await calls.upgradeIdentity(object.identity)),
  };
}

/** The paths of the object's files from where the provider runs now, by attribute. */
function movedPaths({ shape, folder }: MemberCalls, state: TfObject, formerFolder: string): Record<string, string> {
  const moved: Record<string, string> = {};
  for (const { name } of shape.fields.filter(takesFile)) {
    const path = memberOf(state, name);
    if (typeof path !== "string" || path === "" || isAbsolute(path)) continue;
    const place = resolve(formerFolder, path);
    if (existsSync(place)) moved[name] = portableRelative(folder.cwd, place);
  }
  return moved;
}

/** A path may name a file on a server, so it is changed only for an object that is not found otherwise. */
async function find(calls: MemberCalls, saved: Instance, formerFolder: string): Promise<Instance | undefined> {
  const found = await calls.read(saved);
  if (found) return found;
  const moved = movedPaths(calls, saved.state, formerFolder);
  return Object.keys(moved).length > 0 ? calls.read({ ...saved, state: { ...saved.state, ...moved } }) : undefined;
}

/** A state lacks write-only values, and some providers plan a change whatever they are given. */
async function warnOfChange(calls: MemberCalls, found: Instance, inputs: PropertyMap): Promise<void> {
  const plan = await tryPlan(calls.withoutWarnings(), found, inputs);
  const changes = plan && findChanges(calls.shape, { ...plan, prior: found.state });
  if (changes?.length === 0) return;
  const properties = [...new Set(changes?.map(({ path }) => path[0]))].join(", ");
  const problem = changes ? `plans a change to ${properties}` : "refuses to plan";
  calls.reporting.warn(`With the inputs that the state has, the provider ${problem}. Edit the code before an update.`);
}

export async function takeOver(calls: MemberCalls, { properties }: ReadRequest): Promise<ReadResponseInit> {
  const object = JSON.parse(properties[OBJECT_KEY] as string) as TerraformObject;
  const found = await find(calls, await upgraded(calls, object), object.folder);
  if (!found) return { id: "" };
  const outputs = markedOutputs(calls, found.state, object);
  const instance = { ...found, tainted: object.tainted, files: await fileDigests(calls, found.state) };
  const saved = saveInstance(calls, instance, outputs);
  const inputs = await importedInputs(calls, found, { outputs: saved, neighbours: object });
  await warnOfChange(calls, found, inputs);
  return { id: idOf(calls.shape, found.state) ?? NO_ID, properties: saved, inputs };
}
