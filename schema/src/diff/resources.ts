import { kitOptionsOf, type KitOptions } from "@purlin/support/kit-options";
import { Path, quote } from "../diagnostics.js";
import type { Resource } from "../model.js";
import { compareDocs, pairUp, Subject } from "./changes.js";
import { compareMethods } from "./functions.js";
import { compareProperties, INPUT, OUTPUT } from "./properties.js";

function compareMethodLists(owner: Subject, before: Resource, after: Resource): void {
  for (const [name, old, current] of pairUp(before.methods, after.methods, (method) => method.name)) {
    const at = Path.root.to("functions").to((current ?? old)!.function.token);
    const subject = new Subject(owner.changes, at, `method ${quote(name)} of the ${owner.label}`);
    if (old && current) {
      compareMethods(subject, old.function, current.function);
      compareDocs(subject, old.function, current.function);
    } else {
      subject.note(current ? "minor" : "major", current ? "added" : "removed", current ? "was added" : "was removed");
    }
  }
}

function compareImplementations(subject: Subject, before: KitOptions, after: KitOptions): void {
  if (before.neverUpdated === false && after.neverUpdated) {
    subject.note("major", "updates", "has no update any more, so every change replaces it");
  }
  const [had, has] = [before.upgrades ?? 0, after.upgrades ?? 0];
  const hasFewer = typeof had === "number" && typeof has === "number" && has < had;
  if (hasFewer)
    subject.note("major", "upgrades", `went from ${had} to ${has} steps under upgrades, so it refuses its saved state`);
}

export function compareResources(subject: Subject, before: Resource, after: Resource): void {
  if (before.role !== after.role) subject.note("major", "type", `is now a ${after.role} resource`);
  compareImplementations(subject, kitOptionsOf(before), kitOptionsOf(after));
  const inputs = { before: before.inputs, after: after.inputs };
  const sides = { ...INPUT, replaces: kitOptionsOf(after).neverUpdated };
  compareProperties(subject, { noun: "input", keys: ["inputProperties"], sides, ...inputs });
  const outputs = { before: before.outputs, after: after.outputs };
  compareProperties(subject, { noun: "output", keys: ["properties"], sides: OUTPUT, ...outputs });
  if (before.state && after.state) {
    const state = { before: before.state.properties, after: after.state.properties };
    compareProperties(subject, { noun: "state input", keys: ["stateInputs", "properties"], sides: INPUT, ...state });
  } else if (before.state || after.state) {
    subject.note(
      "major",
      "signature",
      `${after.state ? "now takes" : "no longer takes"} a state before the options of get()`,
    );
  }
  for (const [alias, old, current] of pairUp(before.aliases, after.aliases, String)) {
    // Without the alias, a stack that still has the old type would replace the resource.
    if (!current) subject.note("major", "alias", `lost the alias ${quote(alias)}`);
    else if (!old) subject.note("minor", "alias", `has the new alias ${quote(alias)}`);
  }
  compareMethodLists(subject, before, after);
}
