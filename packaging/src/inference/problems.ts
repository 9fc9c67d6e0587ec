import { formatLocation, type SourceLocation } from "@purlin/support";
import type { Node } from "ts-morph";
import { UserError } from "../error-codes.js";

const MOST_SHOWN = 20;

export function locationOf(node: Node): SourceLocation {
  const source = node.getSourceFile();
  return { file: source.getFilePath(), ...source.getLineAndColumnAtPos(node.getStart()) };
}

/** Collects mistakes, so that one run reports them all. */
export class Problems {
  readonly #byText = new Map<string, { at: SourceLocation; problem: string; fix: string | undefined }>();

  add(at: SourceLocation, problem: string, fix?: string): void {
    const text = `${formatLocation(at)}: ${problem}${fix ? `\n  ${fix}` : ""}`;
    this.#byText.set(text, { at, problem, fix });
  }

  throwIfAny(): void {
    const [first, ...others] = this.#byText.values();
    if (!first) return;
    const code = "provider/inference";
    if (others.length === 0) throw new UserError(first.problem, { code, at: first.at, fix: first.fix });
    const shown = [...this.#byText.keys()].slice(0, MOST_SHOWN);
    throw new UserError([`The provider has ${this.#byText.size} mistakes.`, ...shown].join("\n"), { code });
  }
}
