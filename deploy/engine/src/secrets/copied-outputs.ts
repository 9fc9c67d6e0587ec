// Explains a stack output that the engine, and not the program, has made secret.
import { ownTexts, spellingsOf, textsOf } from "@purlin/protocol/masking";
import type { Urn } from "@purlin/protocol/urn";
import { containsSecret, getProperty, makeSecret, someValue } from "@purlin/protocol/values";
import type { PropertyMap, PropertyValue } from "@purlin/protocol/values";
import { TextIndex } from "@purlin/support";
import type { Run } from "../run/run.js";

/** Gives the keys of the secret settings whose text a value holds. */
function settingFinder({ options: { config }, reporter }: Run): (value: PropertyValue) => string[] {
  const index = new TextIndex();
  const keyBySpelling = new Map<string, string>();
  for (const key of config.secretKeys) {
    const texts = textsOf(makeSecret(config.values[key] ?? "")).filter(({ text }) => reporter.tracer.follows(text));
    for (const spelling of texts.flatMap(({ text }) => [...spellingsOf(text)])) {
      index.add(spelling);
      keyBySpelling.set(spelling, key);
    }
  }
  return (value) => {
    const keys = new Set<string>();
    someValue(value, (item) => {
      for (const text of ownTexts(item)) {
        for (const { start, end } of index.spansIn(text)) keys.add(keyBySpelling.get(text.slice(start, end))!);
      }
      return false;
    });
    return [...keys];
  };
}

/** Says nothing of an output that is saved as a secret already, so each is explained once. */
export function explainCopiedOutputs(run: Run, urn: Urn, given: PropertyMap, marked: PropertyMap): void {
  const saved = run.ledger.graph.live(urn)?.state.outputs ?? {};
  const isSecretIn = (outputs: PropertyMap, name: string): boolean =>
    containsSecret(getProperty(outputs, name) ?? null);
  const names = Object.keys(marked).filter((name) => {
    return isSecretIn(marked, name) && !isSecretIn(given, name) && !isSecretIn(saved, name);
  });
  if (names.length === 0) return;
  const settingsIn = settingFinder(run);
  const lines = names.map((name) => {
    const keys = settingsIn(given[name]!);
    const source = keys.length > 0 ? `the secret config ${keys.join(", ")}` : "a secret";
    return `The output "${name}" is now secret, because it holds text of ${source}.`;
  });
  const message = `${lines.join("\n")}\nWrap an output in \`unsecret\` if it may be plain.`;
  run.reporter.log({ severity: "info", code: "secrets/copied-output", message, urn });
}
