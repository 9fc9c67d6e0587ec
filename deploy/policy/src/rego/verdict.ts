// Holds one rule against one resource, or against the stack.
import { findingsOf, settledValue, toFinding, type Finding, type Residue } from "./findings.js";
import { readingsOf, unknownPaths, type Path, type Subject } from "./input.js";
import type { Rule } from "./rules.js";
import type { OpaServer } from "./server.js";

export interface Verdict {
  readonly findings: readonly Finding[];
  /** It could find more once the unknown values are known. */
  readonly isOpen: boolean;
}

function reference(root: string, path: Path): string {
  return root + path.map((key) => `[${JSON.stringify(key)}]`).join("");
}

/** By default OPA takes an error in a built-in function for a rule that is not broken. */
async function evaluate(opa: OpaServer, rule: Rule, input: object, isStrict: boolean): Promise<Verdict> {
  const url = `/v1/data/${rule.path.map(encodeURIComponent).join("/")}?strict-builtin-errors=${isStrict}`;
  return { findings: findingsOf(rule, await opa.ask("POST", url, { input })), isOpen: false };
}

/** OPA's partial evaluation tells exactly whether the rule's outcome hangs on an unknown value. */
async function evaluatePartly(opa: OpaServer, rule: Rule, input: object, paths: readonly Path[]): Promise<Verdict> {
  const isSet = rule.shape === "set";
  const query = isSet ? `${reference("data", rule.path)}[found]` : `found = ${reference("data", rule.path)}`;
  const unknowns = paths.map((path) => reference("input", path));
  const { queries = [] } = await opa.ask<{ queries?: Residue }>("POST", "/v1/compile", { query, input, unknowns });
  const values = queries.map(settledValue);
  const settled = values.filter((value) => value !== undefined);
  const findings = isSet ? settled.map(toFinding) : settled.flatMap((value) => findingsOf(rule, value));
  return { findings, isOpen: settled.length < values.length };
}

async function judgeInput(opa: OpaServer, rule: Rule, input: object, isStrict: boolean): Promise<Verdict> {
  const paths = unknownPaths(input);
  if (paths.length === 0) return evaluate(opa, rule, input, isStrict);
  if (!rule.isForStack) return evaluatePartly(opa, rule, input, paths);
  // Partial evaluation gives up on a list with any unknown in it, so this goes by the names that the rule uses.
  const needsUnknown = paths.some((path) => path[2] === "__properties" && rule.words.has(String(path[3])));
  return needsUnknown ? { findings: [], isOpen: true } : evaluate(opa, rule, input, false);
}

function explainReading(names: readonly string[], finding: Finding): Finding {
  const notes = names.map((name) => {
    return `A property is also named "${name}". Write __${name} or __properties.${name} to say which the rule means.`;
  });
  return { ...finding, message: [finding.message, ...notes].join("\n") };
}

/** A rule that is broken under any reading of the input is broken. */
export async function judge(
  opa: OpaServer,
  rule: Rule,
  subjects: readonly Subject[],
  isStrict: boolean,
): Promise<Verdict> {
  let isOpen = false;
  for (const { factsOnTop, inputs } of readingsOf(subjects, rule.words)) {
    const verdict = await judgeInput(opa, rule, rule.isForStack ? { resources: inputs } : inputs[0]!, isStrict);
    isOpen ||= verdict.isOpen;
    const findings = verdict.findings.map((finding) => explainReading(factsOnTop, finding));
    if (findings.length > 0) return { findings, isOpen };
  }
  return { findings: [], isOpen };
}
