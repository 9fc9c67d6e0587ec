// A package's users also depend on the members of other packages that it refers to.
import { Path, quote } from "../diagnostics.js";
import type { ForeignMember, PackageMember, PackageModel } from "../model.js";
import { objectsOnSide, walkProperties, walkSide, type LeafVisitor, type Side } from "../walk.js";
import { pairUp, Subject, type Change } from "./changes.js";
import type { Sides } from "./properties.js";

type CompareMembers = (subject: Subject, before: PackageMember, after: PackageMember, sides: Sides) => void;

const AT = Path.root.to("dependencies");

function foreignOnSide(model: PackageModel, side: Side): ForeignMember[] {
  const members: ForeignMember[] = [];
  const collect: LeafVisitor = (leaf) => {
    if (leaf.kind === "foreign") members.push(leaf.target);
  };
  walkSide(model, side, collect);
  for (const { properties } of objectsOnSide(model, side)) walkProperties(properties, collect);
  return members;
}

/** The members of other packages that programs meet through this one. */
export function referencedMembers(model: PackageModel): ForeignMember[] {
  return [...foreignOnSide(model, "input"), ...foreignOnSide(model, "output")];
}

/** Those whose schema was given, with the types that they hold in turn. */
function definitionsOnSide(model: PackageModel, side: Side): Map<string, PackageMember> {
  const reached = new Set(foreignOnSide(model, side).flatMap(({ definition }) => definition?.member ?? []));
  const collect: LeafVisitor = (leaf) => {
    if (leaf.kind === "object" || leaf.kind === "enum") reached.add(leaf.target);
  };
  // The set grows while it is walked.
  for (const member of reached) {
    if (member.kind === "object") walkProperties(member.properties, collect);
    if (member.kind === "resource") walkProperties(member.outputs, collect);
  }
  return new Map(Array.from(reached, (member) => [`${member.kind} ${member.token}`, member]));
}

/** What `^` lets through: all but the first number that is not 0. */
function lineOf(version: string): string {
  return /^(0\.)*\d+/.exec(version)?.[0] ?? version;
}

function compareVersions(changes: Change[], before: PackageModel, after: PackageModel): void {
  const pairs = pairUp(referencedMembers(before), referencedMembers(after), (member) => member.package);
  for (const [name, old, current] of pairs) {
    if (!old || !current) continue;
    const subject = new Subject(changes, AT, `referenced package ${name}`);
    const [from, to] = [before, after].map(({ language }) => language.nodejs.providerNameToModuleName?.[name]);
    const [oldName, newName] = [from ?? `@pulumi/${name}`, to ?? `@pulumi/${name}`];
    if (oldName !== newName) subject.note("major", "reference", `is now ${quote(newName)}, not ${quote(oldName)}`);
    if (!old.version || !current.version || old.version === current.version) continue;
    // Users must move to the new line too, or their resources and this package's are of different classes.
    const bump = lineOf(old.version) === lineOf(current.version) ? "patch" : "major";
    subject.note(bump, "reference", `went from version ${old.version} to ${current.version}`);
  }
}

/** Programs make such a resource with its own package, and through this one only read its outputs. */
function asSeenThrough(member: PackageMember): PackageMember {
  return member.kind === "resource" ? { ...member, inputs: [], state: undefined, aliases: [] } : member;
}

export function compareReferences(
  changes: Change[],
  before: PackageModel,
  after: PackageModel,
  compareMembers: CompareMembers,
): void {
  compareVersions(changes, before, after);
  const [inputs, outputs] = [definitionsOnSide(before, "input"), definitionsOnSide(before, "output")];
  const current = new Map([...definitionsOnSide(after, "input"), ...definitionsOnSide(after, "output")]);
  for (const [key, old] of new Map([...inputs, ...outputs])) {
    const member = current.get(key);
    if (!member) continue;
    const found: Change[] = [];
    const subject = new Subject(found, AT, `referenced ${old.kind === "object" ? "type" : old.kind} ${old.token}`);
    const sides = { input: inputs.has(key), output: outputs.has(key) };
    compareMembers(subject, asSeenThrough(old), asSeenThrough(member), sides);
    for (const change of found) if (change.kind !== "documentation") changes.push({ ...change, pointer: AT.pointer });
  }
}
