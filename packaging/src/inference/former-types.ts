// A renamed resource or component has its earlier types as aliases. One of `@renamedFrom` stays in the SDK, deprecated.
import type { FunctionSpec, PackageSpec, ResourceSpec } from "@purlin/schema";
import { memberToken } from "@purlin/sdk-nodejs/provider/hosting";
import { namesInTag } from "./kit-options.js";
import type { Member } from "./members.js";
import { locationOf, type Problems } from "./problems.js";

export const MEMBER_KEY: RegExp = /^([A-Za-z][\w.-]*\/)*[A-Za-z]\w*$/;

/** A method belongs to one resource, so a copy of the resource needs copies of them. */
function copyMethods(
  { methods }: ResourceSpec,
  token: string,
  functions: Record<string, FunctionSpec>,
): ResourceSpec["methods"] {
  if (!methods) return undefined;
  const self = { $ref: `#/resources/${token.replaceAll("/", "%2F")}` };
  const copies = Object.entries(methods).map(([name, original]) => {
    const { inputs, ...method } = functions[original]!;
    const properties = { ...inputs?.properties, __self__: self };
    functions[`${token}/${name}`] = { ...method, inputs: { ...inputs, properties } };
    return [name, `${token}/${name}`] as const;
  });
  return Object.fromEntries(copies);
}

export function withFormerTypes(
  schema: PackageSpec,
  members: readonly Member[],
  functionMembers: readonly Member[],
  problems: Problems,
): PackageSpec {
  const [resources, functions] = [{ ...schema.resources }, { ...schema.functions }];
  const taken = new Set(Object.keys(resources));
  for (const { token, name, at, docs } of members) {
    const tokensIn = (tag: string | undefined): string[] => {
      const keys = namesInTag(tag);
      if (keys.every((key) => MEMBER_KEY.test(key))) return keys.map((key) => memberToken(schema.name, key));
      problems.add(locationOf(at), `An earlier name of ${name} is not valid.`, "Write it like Zone or dns/Zone.");
      return [];
    };
    const offered = tokensIn(docs.tags.renamedFrom);
    const former = [...offered, ...tokensIn(docs.tags.savedAs)];
    for (const type of former) {
      const fix = "Saved state could not tell them apart. Choose another name.";
      if (taken.has(type)) problems.add(locationOf(at), `The earlier type ${type} of ${name} is in use.`, fix);
      taken.add(type);
    }
    if (former.length === 0) continue;
    const aliasesOf = (own: string): ResourceSpec["aliases"] => {
      return [token, ...former].filter((type) => type !== own).map((type) => ({ type }));
    };
    const resource = (resources[token] = { ...resources[token], aliases: aliasesOf(token) });
    for (const type of offered) {
      const methods = copyMethods(resource, type, functions);
      resources[type] = { ...resource, aliases: aliasesOf(type), methods, deprecationMessage: `Use ${name}.` };
    }
  }
  for (const { name, at, docs } of functionMembers) {
    if ((docs.tags.renamedFrom ?? docs.tags.savedAs) === undefined) continue;
    const fix = "List it under its earlier name too, with @deprecated.";
    problems.add(locationOf(at), `The function ${name} has no saved state, so it takes no rename tag.`, fix);
  }
  return { ...schema, resources, functions };
}
