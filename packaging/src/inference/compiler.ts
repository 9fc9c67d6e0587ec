// ts-morph is an optional package, so it is found when a provider is read and not when this code loads.
import { loadOptionalPackage } from "@purlin/support";
import type * as TsMorph from "ts-morph";

export type Node = TsMorph.Node;
export let Node: typeof TsMorph.Node;
export type Project = TsMorph.Project;
export let Project: typeof TsMorph.Project;
export let SyntaxKind: typeof TsMorph.SyntaxKind;
export let ts: typeof TsMorph.ts;
export type { Diagnostic, SourceFile, Symbol, Type } from "ts-morph";

/** Must come before any use of the names above. */
export function loadCompiler(folder: string): void {
  const library = loadOptionalPackage<typeof TsMorph>("ts-morph", "Reading a provider's types", folder);
  ({ Node, Project, SyntaxKind, ts } = library);
}
