// The objects and outputs of a Terraform or OpenTofu state.
import { dirname, resolve } from "node:path";
import type { TerraformObject } from "@purlin/packaging/terraform";
import { fromJson, makeSecret, type JsonValue, type PropertyMap, type PropertyPath } from "@purlin/protocol/values";
import { isObject, type JsonObject } from "@purlin/support";
import { BUILT_IN, formatCall, formatModules, parseProviderAddress, splitModules } from "./addresses.js";
import type { Call, ProviderAddress } from "./addresses.js";
import { badState, PULL, readStateJson, REWRITE } from "./state-json.js";

type Saved = Omit<TerraformObject, "folder" | "dependencyIds" | "dependentTypes">;

export interface StateObject extends Call {
  readonly address: string;
  /** With no keys, as `dependencies` has it. */
  readonly block: string;
  readonly modules: readonly Call[];
  readonly type: string;
  readonly provider: ProviderAddress;
  /** The blocks that it depends on, at any remove. */
  readonly dependencies: readonly string[];
  readonly createsFirst: boolean;
  readonly skipsDestroy: boolean;
  readonly saved: Saved;
}

export interface Omission {
  readonly address: string;
  readonly reason: string;
}

export interface TerraformState {
  /** Where Terraform ran, as far as the file's place tells. */
  readonly folder: string;
  readonly objects: readonly StateObject[];
  readonly outputs: PropertyMap;
  readonly leftOut: readonly Omission[];
}

const WORKSPACE_FOLDER = /[\\/]terraform\.tfstate\.d[\\/][^\\/]+$/;

/** A value of the file, which is checked as it is taken. */
class Part {
  constructor(
    readonly value: unknown,
    private readonly file: string,
    private readonly place: string,
  ) {}

  get isSet(): boolean {
    return this.value !== undefined && this.value !== null;
  }

  fail(expected: string): never {
    throw badState(this.file, `The state is damaged: ${this.place} is not ${expected}.`, PULL);
  }

  object(): JsonObject {
    return isObject(this.value) ? this.value : this.fail("an object");
  }

  get(key: string): Part {
    return new Part(this.object()[key], this.file, this.place ? `${this.place}.${key}` : key);
  }

  items(): Part[] {
    const items: unknown = this.value ?? [];
    if (!Array.isArray(items)) return this.fail("a list");
    return items.map((item, index) => new Part(item, this.file, `${this.place}[${index}]`));
  }

  text(): string {
    return typeof this.value === "string" && this.value !== "" ? this.value : this.fail("a text");
  }

  count(): number {
    const count = this.value ?? 0;
    return typeof count === "number" && Number.isInteger(count) && count >= 0 ? count : this.fail("a whole number");
  }

  key(): string | number {
    return typeof this.value === "string" ? this.value : this.count();
  }
}

function readPath(path: Part): PropertyPath {
  return path.items().map((step) => {
    const value = step.get("value");
    return step.get("type").value === "index" ? value.get("value").key() : value.text();
  });
}

function readSaved(instance: Part): Saved {
  const [privateData, identity] = [instance.get("private"), instance.get("identity")];
  const values = identity.isSet ? (identity.object() as NonNullable<Saved["identity"]>["values"]) : undefined;
  return {
    attributes: instance.get("attributes").object(),
    schemaVersion: instance.get("schema_version").count(),
    privateData: privateData.value ? privateData.text() : undefined,
    identity: values && { version: instance.get("identity_schema_version").count(), values },
    tainted: instance.get("status").value === "tainted",
    sensitivePaths: instance.get("sensitive_attributes").items().map(readPath),
  };
}

function readModules(module: Part): Call[] {
  const { calls, rest } = splitModules(module.value ? module.text() : "");
  return rest === "" ? calls : module.fail("a module's address");
}

function readInstance(resource: Part, instance: Part, file: string): StateObject | Omission {
  const [type, name, index] = [resource.get("type").text(), resource.get("name").text(), instance.get("index_key")];
  const key = index.isSet ? index.key() : undefined;
  const modules = readModules(resource.get("module"));
  const mode = resource.get("mode").text();
  const prefix = mode === "managed" ? [] : [mode];
  const address = [...formatModules(modules), ...prefix, type, formatCall({ name, key })].join(".");
  if (mode !== "managed") return { address, reason: "It is a data source. The code has its values as literals." };
  if (instance.get("deposed").value) {
    const reason = "It was replaced and still exists. Delete it yourself, or apply with Terraform first.";
    return { address: `${address} (deposed ${instance.get("deposed").text()})`, reason };
  }
  const given = instance.get("provider").isSet ? instance.get("provider") : resource.get("provider");
  const provider = parseProviderAddress(given.text()) ?? given.fail("a provider's address");
  if (provider.source === BUILT_IN)
    return { address, reason: "It is built into Terraform, and there is no real object behind it." };
  if (instance.get("attributes_flat").isSet)
    throw badState(file, `${address} is in the form of Terraform 0.11.`, REWRITE);
  const dependencies = [...instance.get("dependencies").items(), ...instance.get("depends_on").items()];
  return {
    address,
    block: [...modules.map((call) => `module.${call.name}`), type, name].join("."),
    modules,
    type,
    name,
    key,
    provider,
    dependencies: dependencies.map((dependency) => dependency.text()),
    createsFirst: instance.get("create_before_destroy").value === true,
    skipsDestroy: instance.get("skip_destroy").value === true,
    saved: readSaved(instance),
  };
}

function readOutputs(outputs: Part): PropertyMap {
  const entries = Object.keys(outputs.isSet ? outputs.object() : {}).map((name) => {
    const output = outputs.get(name);
    const value = fromJson((output.get("value").value ?? null) as JsonValue);
    return [name, output.get("sensitive").value === true ? makeSecret(value) : value] as const;
  });
  return Object.fromEntries(entries);
}

export function readTerraformState(cwd: string, file: string): TerraformState {
  const path = resolve(cwd, file);
  const root = new Part(readStateJson(path, file), file, "");
  const objects = new Map<string, StateObject>();
  const leftOut: Omission[] = [];
  for (const resource of root.get("resources").items()) {
    for (const instance of resource.get("instances").items()) {
      const read = readInstance(resource, instance, file);
      if ("reason" in read) leftOut.push(read);
      else if (objects.has(read.address)) throw badState(file, `The state has ${read.address} twice.`, PULL);
      else objects.set(read.address, read);
    }
  }
  const folder = dirname(path).replace(WORKSPACE_FOLDER, "");
  return { folder, objects: [...objects.values()], outputs: readOutputs(root.get("outputs")), leftOut };
}
