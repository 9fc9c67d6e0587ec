import { descriptionOf } from "../description/index.js";
import { Path, quote } from "../diagnostics.js";
import type { PackageMember, PackageModel } from "../model.js";
import { usageOf } from "../usage.js";
import { compareDocs, pairUp, Subject, type Bump, type Change, type SchemaDiff } from "./changes.js";
import { compareFunctions } from "./functions.js";
import { compareEnums, compareObjects } from "./named-types.js";
import { BOTH, compareProperties, type Sides } from "./properties.js";
import { compareReferences } from "./references.js";
import { renamedResources } from "./renamed-resources.js";
import { replacingObjects } from "./replacing.js";
import { compareResources } from "./resources.js";

const BUMPS: readonly Bump[] = ["major", "minor", "patch"];
const SECTIONS = { object: "types", enum: "types", resource: "resources", function: "functions" };
const NOUNS = { object: "type", enum: "enum", resource: "resource", function: "function" };

/** Settings that rename the package or reshape all of its types. */
function shapeSettings({ name, spec, language: { nodejs } }: PackageModel): Record<string, unknown> {
  return {
    name,
    "npm name": nodejs.packageName || `@${spec.namespace || "pulumi"}/${name}`,
    compatibility: nodejs.compatibility || undefined,
    disableUnionOutputTypes: nodejs.disableUnionOutputTypes ?? false,
    liftSingleValueMethodReturns: nodejs.liftSingleValueMethodReturns ?? false,
  };
}

function compareSettings(subject: Subject, before: PackageModel, after: PackageModel): void {
  const [old, current] = [shapeSettings(before), shapeSettings(after)];
  for (const key of Object.keys(old).filter((setting) => old[setting] !== current[setting])) {
    subject.note("major", "package", `changed its ${key} from ${quote(old[key])} to ${quote(current[key])}`);
  }
  compareDocs(
    subject,
    { description: descriptionOf(before.spec.description) },
    { description: descriptionOf(after.spec.description) },
  );
  const variables = { before: before.config, after: after.config };
  compareProperties(subject, { noun: "config variable", keys: ["config", "variables"], sides: BOTH, ...variables });
}

function generatedMembers({ provider, resources, functions, objects, enums }: PackageModel): PackageMember[] {
  return [...(provider ? [provider] : []), ...resources, ...functions, ...objects, ...enums].filter(
    ({ isOverlay }) => !isOverlay,
  );
}

function subjectOf(changes: Change[], member: PackageMember): Subject {
  if (member.kind === "resource" && member.role === "provider") {
    return new Subject(changes, Path.root.to("provider"), "provider");
  }
  return new Subject(
    changes,
    Path.root.to(SECTIONS[member.kind]).to(member.token),
    `${NOUNS[member.kind]} ${member.token}`,
  );
}

function moduleOf({ module }: PackageMember, { language }: PackageModel): string {
  const { moduleToPackage = {} } = language.nodejs;
  return (Object.hasOwn(moduleToPackage, module) ? moduleToPackage[module]! : module) || "index";
}

function compareMembers(subject: Subject, before: PackageMember, after: PackageMember, sides: Sides): void {
  if (before.kind === "resource" && after.kind === "resource") compareResources(subject, before, after);
  else if (before.kind === "function" && after.kind === "function") compareFunctions(subject, before, after);
  else if (before.kind === "enum" && after.kind === "enum") compareEnums(subject, before, after);
  else if (before.kind === "object" && after.kind === "object") compareObjects(subject, before, after, sides);
  else subject.note("major", "type", `changed from an ${before.kind} to an ${after.kind}`);
  compareDocs(subject, before, after);
}

/** That alias lets a stack move back to the earlier name, and is part of the rename. */
function withoutAlias(member: PackageMember, successor: string | undefined): PackageMember {
  if (member.kind !== "resource" || successor === undefined) return member;
  return { ...member, aliases: member.aliases.filter((alias) => alias !== successor) };
}

/** What changed for users of the SDK, and the smallest release that may hold it. */
export function diffPackages(before: PackageModel, after: PackageModel): SchemaDiff {
  const changes: Change[] = [];
  compareSettings(new Subject(changes, Path.root, "package"), before, after);
  const usage = usageOf(before);
  const replacing = replacingObjects(after);
  const renames = renamedResources(before, after);
  const successors = new Set(renames.values());
  const keyOf = ({ kind, token }: PackageMember): string => `${SECTIONS[kind]} ${token}`;
  for (const [, old, current] of pairUp(generatedMembers(before), generatedMembers(after), keyOf)) {
    const subject = subjectOf(changes, (current ?? old)!);
    if (!old) {
      const isSuccessor = current!.kind === "resource" && successors.has(current!.token);
      if (!isSuccessor) subject.note("minor", "added", "was added");
      continue;
    }
    const { token } = old;
    const sides = { input: usage.inputs.has(token), output: usage.outputs.has(token), replaces: replacing.has(token) };
    // An object type that nothing used was not in the SDK.
    if (old.kind === "object" && !sides.input && !sides.output) continue;
    const successor = old.kind === "resource" ? renames.get(token) : undefined;
    if (successor) subject.note(current ? "minor" : "major", "renamed", `was renamed to ${successor}`);
    if (!current) {
      if (!successor) subject.note("major", "removed", "was removed");
      continue;
    }
    const [from, to] = [moduleOf(old, before), moduleOf(current, after)];
    if (from !== to) subject.note("major", "moved", `moved from the module ${quote(from)} to ${quote(to)}`);
    compareMembers(subject, old, withoutAlias(current, successor), sides);
  }
  compareReferences(changes, before, after, compareMembers);
  changes.sort((a, b) => BUMPS.indexOf(a.bump) - BUMPS.indexOf(b.bump));
  return { bump: changes[0]?.bump ?? "patch", changes };
}
