import type { PackageSpec } from "@purlin/schema";

function only<Spec extends { isOverlay?: boolean }>(
  members: Readonly<Record<string, Spec>> = {},
  hasCode: (token: string, member: Spec) => boolean,
): Record<string, Spec> {
  const entries = Object.entries(members).filter(([token, member]) => member.isOverlay || hasCode(token, member));
  return Object.fromEntries(entries);
}

/**
 * The schema without the members that the code lacks, as a `schema.json` that was written by hand may have them.
 * A plugin answers with this, so that comparing it with the package's schema tests the code.
 */
export function implementedPart(schema: PackageSpec, tokens: readonly string[]): PackageSpec {
  const resources = only(schema.resources, (token, { aliases = [] }) => {
    return (
      tokens.includes(token) ||
      aliases.some((alias) => tokens.includes(typeof alias === "string" ? alias : (alias.type ?? "")))
    );
  });
  const owners = [schema.provider ?? {}, ...Object.values(resources)];
  const methods = owners.flatMap((resource) => Object.values(resource.methods ?? {}));
  const functions = only(schema.functions, (token) => tokens.includes(token) || methods.includes(token));
  return { ...schema, resources, functions };
}

export function implementedComponents(schema: PackageSpec, classNames: readonly string[]): PackageSpec {
  const tokens = classNames.map((name) => `${schema.name}:index:${name}`);
  return implementedPart(schema, tokens);
}
