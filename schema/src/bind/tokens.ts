import { closest } from "@purlin/support";
import { Path, quote } from "../diagnostics.js";
import type { Member } from "../model.js";
import type { PackageSpec } from "../spec.js";
import type { Binding, Report } from "./context.js";
import { moduleFormatOf } from "./module-format.js";

export type Section = "types" | "resources" | "functions";
export type TokenParts = Pick<Member, "token" | "module" | "name">;

export const LONGEST_MODULE = 200;
/** A longer one is not given to `moduleFormat`, and so is refused. */
const LONGEST_WRITTEN_MODULE = 2000;
const ASCII_MODULE = /^(?:\w[\w.-]*(?:\/\w[\w.-]*)*)?$/;
const ASCII_NAME = /^[A-Za-z]\w*$/;
const MODULE_SEGMENT = /^[\p{L}\p{N}_$@+.-]+$/u;
const MEMBER_NAME = /^[\p{L}_$][\p{L}\p{M}\p{N}_$./-]*$/u;

export function providerToken(packageName: string): string {
  return `pulumi:providers:${packageName}`;
}

/** Modules become folders, so none may climb out of the package. */
export function isSafeModule(module: string): boolean {
  if (ASCII_MODULE.test(module)) return true;
  return module.split("/").every((segment) => MODULE_SEGMENT.test(segment) && !/^\.+$/.test(segment));
}

/** Patterns with Unicode classes are slow to compile, and few schemas need them. */
function isMemberName(name: string): boolean {
  return ASCII_NAME.test(name) || (MEMBER_NAME.test(name) && !name.includes("../"));
}

/** Pulumi takes ASCII only, no digit first, and a hyphen in the name of a function alone. */
function isPortable(written: string, name: string, section: Section): boolean {
  const pattern = section === "functions" ? /^\D[\w./-]*$/ : /^\D[\w./]*$/;
  return /^(\D[\w./-]*)?$/.test(written) && pattern.test(name);
}

/** Reports the first fault of a token's module and name. */
function checkParts({ token, module, name }: TokenParts, written: string, section: Section, report: Report): void {
  const at = Path.root.to(section).to(token);
  if (module.length > LONGEST_MODULE) {
    const message = `The module of ${quote(token)} is longer than ${LONGEST_MODULE} characters.`;
    report("schema/limit", at, message, "Shorten it: it becomes a path.");
  } else if (!isSafeModule(module) || !isSafeModule(written.replace(/\/$/, ""))) {
    const fix = 'Use names of letters, digits, "_", "-" and ".", joined by "/". A name cannot be empty or only dots.';
    report("schema/invalid-token", at, `The module ${quote(written)} of ${quote(token)} is not a valid name.`, fix);
  } else if (!isMemberName(name)) {
    const fix = 'Start the name with a letter, and go on with letters, digits and "_".';
    report("schema/invalid-token", at, `The name ${quote(name)} of ${quote(token)} is not valid.`, fix);
  } else if (name === "pulumi") {
    report("schema/reserved-name", at, `The name of ${quote(token)} is reserved.`, "Choose another name.");
  } else if (!isPortable(written, name, section)) {
    const fix = 'Start the module and the name with a letter, and use ASCII letters, digits and "_".';
    report("schema/unportable-name", at, `The token ${quote(token)} has characters that Pulumi refuses there.`, fix);
  }
}

/** Gives a function that checks a token and takes it apart. */
export function tokenReader(spec: PackageSpec, report: Report): (token: string, section: Section) => TokenParts {
  const format = moduleFormatOf(spec, report);
  const owners = new Set([spec.name, ...(spec.allowedPackageNames ?? [])]);
  const extended = spec.extensionParameterization?.baseProvider?.name;
  if (extended) owners.add(extended);

  return (token, section) => {
    const at = Path.root.to(section).to(token);
    const parts = token.split(":");
    const [owner = "", written = "", name = ""] = parts;
    if (parts.length !== 3) {
      const fix = `Write ${quote(`${spec.name}:index:${parts.at(-1)}`)} for a member of the root module.`;
      report("schema/invalid-token", at, `The token ${quote(token)} is not of the form PACKAGE:MODULE:NAME.`, fix);
      return { token, module: "", name: token };
    }
    const isProviderMethod = section === "functions" && owner === "pulumi" && written === "providers";
    if (!owners.has(owner) && !isProviderMethod && spec.name) {
      const message = `The token ${quote(token)} belongs to the package ${quote(owner)}, not to ${quote(spec.name)}.`;
      report("schema/foreign-token", at, message, `Start it with "${spec.name}:", or use "allowedPackageNames".`);
    }
    const formatted = written.length > LONGEST_WRITTEN_MODULE ? written : format(written);
    // Packages that were published with modules under "index" have those members at their root.
    const isUnderIndex = formatted.startsWith("index/");
    if (isUnderIndex) {
      const message = `The module of ${quote(token)} is nested under "index", which stands for the root.`;
      report("schema/unportable-name", at, message, 'Leave out "index/", or set "meta.moduleFormat".');
    }
    const member = { token, module: formatted === "index" || isUnderIndex || isProviderMethod ? "" : formatted, name };
    checkParts(member, written, section, report);
    return member;
  };
}

// Each suggestion compares the token with many others, and some published schemas have thousands of dangling ones.
const MOST_SUGGESTIONS = 25;

export function tokenSuggester(spec: PackageSpec): Binding["suggestToken"] {
  const suggestions = new Map<string, string | undefined>();
  return (token, section) => {
    const key = `${section}/${token}`;
    if (!suggestions.has(key) && suggestions.size < MOST_SUGGESTIONS) {
      const cut = token.lastIndexOf(":") + 1;
      const [prefix, name] = [token.slice(0, cut), token.slice(cut)];
      const known = Object.keys(spec[section] ?? {});
      const siblings = known.filter((other) => other.startsWith(prefix)).map((other) => other.slice(cut));
      const sibling = closest(name, siblings);
      suggestions.set(key, sibling ? prefix + sibling : known.find((other) => other.endsWith(`:${name}`)));
    }
    return suggestions.get(key);
  };
}
