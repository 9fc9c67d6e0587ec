import { randomUUID } from "node:crypto";
import { ResourceProvider, type CheckFailure } from "@purlin/protocol/messages";
import { localClient } from "@purlin/protocol/rpc";
import {
  containsSecret,
  isMap,
  isUnknown,
  revealSecrets,
  unreadableSecretIn,
  valuesEqual,
} from "@purlin/protocol/values";
import type { PropertyMap } from "@purlin/protocol/values";
import { STACK_REFERENCE_TYPE } from "@purlin/state/snapshot";
import type { DeploymentOptions } from "../options.js";
import type { ProviderClient } from "./connection.js";

const STASH = "pulumi:index:Stash";
const SOLE_INPUTS: Readonly<Record<string, string>> = { [STACK_REFERENCE_TYPE]: "name", [STASH]: "input" };

/** The `pulumi` package: stack references and stashes. */
export function builtInProvider(stackOutputs: DeploymentOptions["stackOutputs"]): ProviderClient {
  async function readStack(inputs: PropertyMap, isRefresh: boolean = false): Promise<PropertyMap> {
    const name = revealSecrets(inputs.name ?? null);
    if (isUnknown(name)) return {};
    if (typeof name !== "string") throw new Error("A stack reference needs the name of a stack.");
    if (!stackOutputs) throw new Error(`The stack "${name}" cannot be read, because this run has no backend.`);
    const outputs = await stackOutputs(name, { isRefresh });
    const secretOutputNames = Object.keys(outputs).filter(
      (key) => containsSecret(outputs[key]!) || unreadableSecretIn(outputs[key]),
    );
    return { name, outputs, secretOutputNames: secretOutputNames.sort() };
  }

  return localClient(ResourceProvider, {
    checkConfig: ({ news }) => ({ inputs: news }),
    diffConfig: () => ({ changes: "none" }),
    configure: () => ({ acceptSecrets: true, acceptResources: true, supportsPreview: true }),
    check: ({ type, news }) => ({ inputs: news, failures: checkInputs(type, news) }),
    diff({ type, oldInputs, news }) {
      if (valuesEqual(oldInputs, news)) return { changes: "none" };
      return { changes: "some", diffs: [soleInput(type)], replaces: type === STACK_REFERENCE_TYPE ? ["name"] : [] };
    },
    async create({ type, properties, preview }) {
      const id = preview ? "" : randomUUID();
      const { input = null } = properties;
      return { id, properties: type === STASH ? { input, output: input } : await readStack(properties) };
    },
    update: ({ olds, news }) => ({ properties: { input: news.input ?? null, output: olds.output ?? null } }),
    delete() {},
    async read({ id, type, inputs, properties }) {
      if (!inputs || !(soleInput(type) in inputs)) throw new Error(`A ${type} cannot be imported.`);
      if (type === STASH) return { id, inputs, properties };
      // Only a reference from the state comes with outputs.
      return { id, inputs, properties: await readStack(inputs, isMap(revealSecrets(properties.outputs ?? null))) };
    },
    async invoke({ tok, args }) {
      if (tok === "pulumi:pulumi:readStackOutputs") return { return: await readStack(args) };
      throw new Error(`There is no built-in function "${tok}".`);
    },
  });
}

function soleInput(type: string): string {
  const name = SOLE_INPUTS[type];
  if (!name) throw new Error(`There is no built-in resource type "${type}".`);
  return name;
}

function checkInputs(type: string, inputs: PropertyMap): CheckFailure[] {
  const wanted = soleInput(type);
  const unknown = Object.keys(inputs).filter((property) => property !== wanted);
  const failures = unknown.map((property) => ({ property, reason: "There is no such input." }));
  return wanted in inputs ? failures : [...failures, { property: wanted, reason: "It is required." }];
}
