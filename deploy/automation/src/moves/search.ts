// `--accept-moves`: proposes pairs, and keeps those that a preview with them bears out.
import type { StepInfo } from "@purlin/engine/events";
import type { Urn } from "@purlin/protocol/urn";
import { componentPairs } from "./components.js";
import { inputsOf } from "./inputs.js";
import { areAlike, haveOneName, likenessOf, Matcher } from "./match.js";
import { distinctPairs, groupBy, keyOfPair, type Pair } from "./pairs.js";
import type { Sight } from "./sight.js";

/** A new resource, and the dropped ones that it may be. */
export interface Doubt {
  readonly to: Urn;
  readonly candidates: readonly Urn[];
}

/** Resolves with the candidate that the resource is, or with nothing if it is new. */
export type ChooseMove = (doubt: Doubt) => Promise<Urn | undefined>;

type Verdict = "same" | "doubtful" | "different";

interface Trial extends Pair {
  /** Its inputs were not equal, or another pair was as good. */
  readonly isGuess?: boolean;
  readonly isTied?: boolean;
}

/** Each round is a preview. What is left untried after these is asked about. */
const MOST_FAILED_GUESS_ROUNDS = 4;

function judge(trial: Trial, step: StepInfo | undefined, matcher: Matcher): Verdict {
  // The preview failed on it, as when the provider refuses such a change.
  if (!step?.new) return trial.isGuess && !areAlike(trial) ? "different" : "doubtful";
  const hidesDifferences = trial.isGuess && Boolean(step.new.ignoreChanges?.length);
  if (matcher.foundEqual(step) && !hidesDifferences) return trial.isTied ? "doubtful" : "same";
  if (step.op === "replace") return "different";
  const isAlike = areAlike(hidesDifferences ? trial : { old: trial.old, next: step.new });
  if (isAlike && haveOneName(trial) && !trial.isTied) return "same";
  return isAlike || haveOneName(trial) ? "doubtful" : "different";
}

/** As many pairs as can be tried at once, the likeliest first. */
function chooseGuesses(possible: readonly Pair[], isTried: (pair: Pair) => boolean): Trial[] {
  const scored = possible.map((pair) => ({ ...pair, score: likenessOf(pair) + Number(haveOneName(pair)) }));
  const [byOld, byNext] = [groupBy(scored, ({ old }) => old), groupBy(scored, ({ next }) => next)];
  const used = new Set<object>();
  const guesses: Trial[] = [];
  for (const pair of scored.sort((left, right) => right.score - left.score)) {
    if (isTried(pair) || used.has(pair.old) || used.has(pair.next)) continue;
    used.add(pair.old).add(pair.next);
    const rivals = [...byOld.get(pair.old)!, ...byNext.get(pair.next)!].filter((rival) => rival !== pair);
    guesses.push({ ...pair, isGuess: true, isTied: rivals.some(({ score }) => score >= pair.score) });
  }
  return guesses;
}

export class MoveSearch {
  readonly #verdicts = new Map<string, { readonly verdict: Verdict; readonly mayChange: boolean }>();
  /** The resources that a person has said are new. */
  readonly #declined = new Set<Urn>();
  /** The resources that a person has said have moved. */
  readonly #confirmed = new Set<Urn>();
  #pairs: Pair[] = [];
  #failedGuessRounds = 0;

  /** `look` previews with these pairs taken for one resource each. `sight` is what it gives for none. */
  constructor(
    private sight: Sight,
    private readonly look: (pairs: readonly Pair[]) => Promise<Sight>,
    private readonly choose: ChooseMove | undefined,
  ) {}

  /** There are doubts only when nobody can be asked. */
  async run(): Promise<{ pairs: Pair[]; doubts: Doubt[]; sight: Sight }> {
    for (;;) {
      const trials = this.#propose();
      if (trials.length > 0) {
        await this.#try(trials);
        continue;
      }
      const doubtful = [...this.#doubtfulPairs(), ...this.#unprovenPairs().map((pair) => [pair])];
      const doubts = doubtful.map((pairs) => ({ to: pairs[0]!.next.urn, candidates: pairs.map(({ old }) => old.urn) }));
      if (!doubts[0] || !this.choose) {
        if (doubts.length === 0) await this.#accept(componentPairs(this.sight));
        return { pairs: this.#pairs, doubts, sight: this.sight };
      }
      const answer = await this.choose(doubts[0]);
      const chosen = doubtful[0]!.find(({ old }) => old.urn === answer);
      await (chosen ? this.#confirm(chosen) : this.#decline(doubts[0].to));
    }
  }

  async #confirm(pair: Pair): Promise<void> {
    this.#confirmed.add(pair.next.urn);
    if (!this.#pairs.includes(pair)) await this.#accept([pair]);
  }

  async #decline(urn: Urn): Promise<void> {
    this.#declined.add(urn);
    const others = this.#pairs.filter(({ next }) => next.urn !== urn);
    if (others.length === this.#pairs.length) return;
    this.#pairs = others;
    this.sight = await this.look(others);
  }

  /** What has left the program cannot be told from what is inside an `apply` that did not run. */
  #unprovenPairs(): Pair[] {
    if (!this.sight.isPartial) return [];
    return this.#pairs.filter((pair) => !haveOneName(pair) && !this.#confirmed.has(pair.next.urn));
  }

  #matcher(): Matcher {
    return new Matcher(
      this.sight,
      (pair) => this.#declined.has(pair.next.urn) || this.#verdictOn(pair) === "different",
    );
  }

  #verdictOn(pair: Pair): Verdict | undefined {
    return this.#verdicts.get(keyOfPair(pair))?.verdict;
  }

  #propose(): Trial[] {
    const isTried = (pair: Pair): boolean => this.#verdictOn(pair) !== undefined;
    const sure = this.#matcher().takeSurePairs();
    if (sure.some((pair) => !isTried(pair))) return sure.filter((pair) => !isTried(pair));
    if (this.#failedGuessRounds >= MOST_FAILED_GUESS_ROUNDS) return [];
    // No preview can tell apart resources whose inputs are known and equal.
    const matcher = this.#matcher();
    const twins = new Set(matcher.twinPairs().flatMap(({ old, next }) => [old, next]));
    const possible = matcher.loosePairs().filter(({ old, next }) => !twins.has(old) && !twins.has(next));
    return chooseGuesses(possible, isTried);
  }

  /** One wrong pair gives wrong inputs to what depends on it, so then the others are tried again without it. */
  async #try(trials: readonly Trial[]): Promise<void> {
    const sight = await this.look([...this.#pairs, ...trials]);
    const matcher = new Matcher(sight);
    const steps = new Map([...sight.kept.values()].map((step) => [step.urn, step]));
    // One pair may let an `apply` run which declares the old end of another.
    const stillDeclared = trials.filter(({ old }) => sight.declared.has(old.urn));
    for (const trial of stillDeclared) this.#verdicts.set(keyOfPair(trial), { verdict: "different", mayChange: false });
    if (stillDeclared.length > 0) return;
    const judged = trials.map((trial) => ({ trial, verdict: judge(trial, steps.get(trial.next.urn), matcher) }));
    // A failure may have kept the preview from coming to the rest.
    const isReached = ({ next }: Pair): boolean => sight.declared.has(next.urn);
    const reached = judged.filter(({ trial }) => isReached(trial));
    const failed = reached.filter(({ verdict }) => verdict !== "same");
    if (failed.length === 0 && reached.length === trials.length && !sight.failure) return this.#advance(trials, sight);
    if (trials[0]!.isGuess) this.#failedGuessRounds++;
    for (const { trial, verdict } of failed.length > 0 ? failed : judged) {
      const mayChange = inputsOf(trial.next).unknownKeys.size > 0;
      this.#verdicts.set(keyOfPair(trial), { verdict: verdict === "same" ? "doubtful" : verdict, mayChange });
    }
  }

  async #accept(pairs: readonly Pair[]): Promise<void> {
    if (pairs.length > 0) this.#advance(pairs, await this.look([...this.#pairs, ...pairs]));
  }

  #advance(pairs: readonly Pair[], sight: Sight): void {
    this.#pairs = [...this.#pairs, ...pairs];
    this.sight = sight;
    this.#failedGuessRounds = 0;
    for (const [key, { mayChange }] of this.#verdicts) if (mayChange) this.#verdicts.delete(key);
  }

  /** For each new resource that is in doubt, in the program's order. */
  #doubtfulPairs(): Pair[][] {
    const matcher = this.#matcher();
    const isPlausible = (pair: Pair): boolean =>
      this.#verdictOn(pair) === "doubtful" || haveOneName(pair) || areAlike(pair);
    const equal = matcher.equalPairs();
    const hasEqual = new Set(equal.map(({ next }) => next));
    const loose = matcher.loosePairs().filter((pair) => !hasEqual.has(pair.next) && isPlausible(pair));
    const byNext = groupBy(distinctPairs([...equal, ...loose]), ({ next }) => next);
    return this.sight.created.flatMap((next) => (byNext.has(next) ? [byNext.get(next)!] : []));
  }
}
