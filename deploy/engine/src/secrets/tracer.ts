import {
  addSpellings,
  contentTexts,
  isDistinctive,
  linesOf,
  MASK,
  maskSpans,
  namesSecret,
  ownTexts,
  secretsIn,
  textsOf,
  type SecretText,
} from "@purlin/protocol/masking";
import { isProviderType } from "@purlin/protocol/urn";
import { containsSecret, isSecret, someValue, type PropertyMap, type PropertyValue } from "@purlin/protocol/values";
import type { ResourceState } from "@purlin/state/snapshot";
import { TextIndex, type Span } from "@purlin/support";
import type { DeploymentOptions } from "../options.js";
import { configSecrets } from "./config-secrets.js";
import { markCopies, markCopiesIn, type HoldsSecret } from "./copies.js";
import { generatedSecrets, secretsOfResource } from "./own-secrets.js";
import { markLike, markPaths, withMarksOf } from "./places.js";
import { PublicTexts } from "./public-texts.js";

const SHORTEST_DECLARED = 6;

function isCovered(spans: readonly Span[], covers: readonly Span[]): boolean {
  let next = 0;
  let coveredUpTo = 0;
  return spans.every(({ start, end }) => {
    for (; next < covers.length && covers[next]!.start <= start; next++) {
      coveredUpTo = Math.max(coveredUpTo, covers[next]!.end);
    }
    return end <= coveredUpTo;
  });
}

/**
 * Follows secrets that have lost their marks, by their text, and marks the values that hold them. A marked value is
 * encrypted in storage and masked on screen, so what is shown and what is stored agree.
 */
export class Tracer {
  readonly #secrets = new TextIndex();
  readonly #sureSecrets = new TextIndex();
  /** What the program has passed through `unsecret`. */
  readonly #released = new TextIndex();
  readonly #publicTexts: PublicTexts;
  /** Maps with no copy of a secret, and how many secrets were known then. Each is met several times in one step. */
  readonly #foundPlain = new WeakMap<PropertyMap, number>();

  constructor({ project, stack, config }: Pick<DeploymentOptions, "project" | "stack" | "config">) {
    this.#publicTexts = new PublicTexts({ project, stack, config });
    const secrets = configSecrets(config);
    this.learnUnmarked(secrets);
    const { ambientSecrets = [] } = config;
    for (const text of ambientSecrets) addSpellings(this.#secrets, text);
    const publicNames = `${project}-${stack}`;
    for (const text of [...secretsIn(secrets).flatMap(contentTexts), ...ambientSecrets]) {
      if (isDistinctive(text) && !publicNames.includes(text)) this.#sureSecrets.add(text);
    }
  }

  /** Whether the text holds a secret beyond doubt: one from the stack's config, or one that a provider has made. */
  holdsSureSecret(text: string): boolean {
    return this.#holds(this.#sureSecrets)(text);
  }

  follows(text: string): boolean {
    return this.#secrets.has(text);
  }

  /** Whether the text is stored plain, though it may be met inside a secret. Messages then show it too. */
  isPublic(text: string): boolean {
    const mayBePlain = this.#publicTexts.isBesideSecret(text) || this.#released.has(text);
    return mayBePlain && !this.#secrets.occursIn(text);
  }

  /** For secrets that a program gets with no mark, as from config. Even their short texts and members are followed. */
  learnUnmarked(value: PropertyValue): void {
    this.#learnTexts(secretsIn(value).flatMap(textsOf));
  }

  #learnTexts(texts: readonly SecretText[]): void {
    for (const member of texts) {
      if (this.#publicTexts.admitMember(member)) continue;
      const { text } = member;
      const tokens = linesOf(text).filter((line) => isDistinctive(line) && !/\s/.test(line));
      for (const piece of [text, ...tokens]) addSpellings(this.#secrets, piece);
    }
  }

  /** A mark spreads to all that is derived from a secret, ordinary words too, so only distinctive texts are followed. */
  learn(value: PropertyValue): void {
    for (const text of secretsIn(value).flatMap(contentTexts)) {
      if (isDistinctive(text) && !this.#publicTexts.has(text)) addSpellings(this.#secrets, text);
    }
  }

  /** For what the program has passed to `secret`. */
  learnDeclared(value: PropertyValue): void {
    const texts = secretsIn(value).flatMap(textsOf);
    this.#learnTexts(texts.filter(({ text, isWhole }) => isWhole && text.length >= SHORTEST_DECLARED));
  }

  /** A result that is secret as a whole may only have come from a secret argument. Single marks are sure. */
  learnResult(result: PropertyMap): void {
    const fields = Object.values(result);
    const texts = secretsIn(result).flatMap(textsOf);
    if (fields.length > 1 && fields.every(isSecret)) {
      const isTelling = ({ text, key }: SecretText): boolean => isDistinctive(text) || namesSecret(key);
      return this.#learnTexts(texts.filter((member) => isTelling(member) && !this.#publicTexts.has(member.text)));
    }
    this.#learnTexts(texts);
    this.#publicTexts.noteBesideSecrets(result);
  }

  release(value: PropertyValue): void {
    someValue(value, (item) => {
      for (const text of ownTexts(item)) addSpellings(this.#released, text);
      return false;
    });
  }

  /** For values that belong to no resource's provider: the outputs of a component or of the stack. */
  markProperties(properties: PropertyMap): PropertyMap {
    this.learn(properties);
    return this.#secrets.isEmpty ? properties : markCopiesIn(properties, this.#holds(this.#secrets));
  }

  /** Learns the secrets of a resource that the program or a provider has just described, and marks all their copies. */
  markResource(state: ResourceState): ResourceState {
    const named = this.#markNamed(state);
    this.learn([named.inputs, named.outputs, named.replacementTrigger ?? null]);
    for (const text of generatedSecrets(state)) if (this.follows(text)) this.#sureSecrets.add(text);
    const own = secretsOfResource(named);
    // An ID has no mark, and the program may pass it on.
    if (state.id && own.occursIn(state.id)) addSpellings(this.#secrets, state.id);
    const marked = this.#markTraced(named, own);
    this.#publicTexts.noteBesideSecrets(marked.outputs);
    return marked;
  }

  /** Learns nothing, or a value that was once secret could never be plain again. */
  markSaved(state: ResourceState): ResourceState {
    const named = this.#markNamed(state);
    return this.#markTraced(named, secretsOfResource(named));
  }

  /**
   * Marks the copies of a resource's secrets in a provider's answer, which may have moved or dropped the originals.
   * An update may make a secret plain, so the texts that its `newInputs` hold in the clear are left so.
   */
  markEchoes(answer: PropertyMap, sent: ResourceState, newInputs: PropertyMap = {}): PropertyMap {
    const own = secretsOfResource(sent);
    if (own.isEmpty) return answer;
    const nowPlain = new TextIndex();
    markCopiesIn(newInputs, (text) => {
      if (own.occursIn(text)) nowPlain.add(text);
      return false;
    });
    const holdsOwn = this.#holds(own);
    return markCopiesIn(answer, (text) => holdsOwn(text) && !isCovered(own.spansIn(text), nowPlain.spansIn(text)));
  }

  /** The old state as a provider should compare it with the new. A mark that the engine has added is no change. */
  comparable(old: ResourceState, next: ResourceState): ResourceState {
    const marked = this.markSaved({ ...old, additionalSecretOutputs: next.additionalSecretOutputs });
    return { ...old, inputs: withMarksOf(marked.inputs, next.inputs), outputs: marked.outputs };
  }

  /** An ID is stored in the clear, as Pulumi's format demands, so it is masked wherever it is shown. */
  withMaskedIds(state: ResourceState): ResourceState {
    if (!state.id && !state.importID) return state;
    const own = secretsOfResource(state);
    const [id, importID] = [state.id, state.importID].map((text) => {
      if (text && state.idHoldsSecret) return MASK;
      return text && maskSpans(text, [...this.#secrets.spansIn(text), ...own.spansIn(text)]);
    });
    return id === state.id && importID === state.importID ? state : { ...state, id, importID };
  }

  #markNamed(state: ResourceState): ResourceState {
    const outputs = markPaths(state.outputs, state.additionalSecretOutputs);
    const named = markPaths(state.inputs, state.additionalSecretOutputs);
    const inputs = state.custom ? (markLike(named, outputs) as PropertyMap) : named;
    return withValues(state, inputs, outputs, state.replacementTrigger);
  }

  #markTraced(state: ResourceState, own: TextIndex): ResourceState {
    if (own.isEmpty && this.#secrets.isEmpty) return state;
    const [holdsOwn, holdsOther] = [this.#holds(own), this.#holds(this.#secrets)];
    const holdsSecret: HoldsSecret = (text) => holdsOwn(text) || holdsOther(text);
    const mark = (properties: PropertyMap): PropertyMap => {
      if (own.isEmpty && this.#foundPlain.get(properties) === this.#secrets.size) return properties;
      const marked = markCopiesIn(properties, holdsSecret);
      if (marked === properties) this.#foundPlain.set(properties, this.#secrets.size);
      // Pulumi finds a provider's plugin by this, and takes only a plain string.
      const { version = null } = properties;
      const keepsVersion = isProviderType(state.type) && containsSecret(marked.version ?? null);
      return keepsVersion ? { ...marked, version } : marked;
    };
    const trigger = state.replacementTrigger && markCopies(state.replacementTrigger, holdsSecret);
    return withValues(state, mark(state.inputs), mark(state.outputs), trigger);
  }

  #holds(secrets: TextIndex): HoldsSecret {
    return (text) => {
      if (!secrets.occursIn(text)) return false;
      return this.#released.isEmpty || !isCovered(secrets.spansIn(text), this.#released.spansIn(text));
    };
  }
}

function withValues(
  state: ResourceState,
  inputs: PropertyMap,
  outputs: PropertyMap,
  replacementTrigger: PropertyValue | undefined,
): ResourceState {
  const isSame = inputs === state.inputs && outputs === state.outputs;
  return isSame && replacementTrigger === state.replacementTrigger
    ? state
    : { ...state, inputs, outputs, replacementTrigger };
}
