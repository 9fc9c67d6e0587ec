/** Edits that turn one text into the other, where swapping two neighbours is one edit. */
function editDistance(left: string, right: string): number {
  let beforePrevious: number[] = [];
  let previous = Array.from({ length: right.length + 1 }, (_, index) => index);
  for (let row = 1; row <= left.length; row++) {
    const current = [row];
    for (let column = 1; column <= right.length; column++) {
      const substitution = previous[column - 1]! + (left[row - 1] === right[column - 1] ? 0 : 1);
      let best = Math.min(substitution, previous[column]! + 1, current[column - 1]! + 1);
      const swapped =
        row > 1 && column > 1 && left[row - 1] === right[column - 2] && left[row - 2] === right[column - 1];
      if (swapped) best = Math.min(best, beforePrevious[column - 2]! + 1);
      current.push(best);
    }
    beforePrevious = previous;
    previous = current;
  }
  return previous[right.length]!;
}

const MOST_EDITS = 4;
const LONGEST_WORD = 1000;

/** The candidate that `word` is most likely a typo of. */
export function closest(word: string, candidates: Iterable<string>): string | undefined {
  if (word.length > LONGEST_WORD) return undefined;
  const wanted = word.toLowerCase();
  let limit = Math.min(MOST_EDITS, Math.max(1, Math.floor(word.length / 3)));
  let best: string | undefined;
  for (const candidate of candidates) {
    if (Math.abs(candidate.length - word.length) > limit) continue;
    const distance = editDistance(wanted, candidate.toLowerCase());
    if (distance > limit) continue;
    best = candidate;
    limit = distance - 1;
  }
  return best;
}

/** Whether `word` is `wanted` but for its case, its separators and one edit. `x-config` and `_config` are on purpose. */
export function isSlipFor(word: string, wanted: string): boolean {
  if (!/^[a-z]{2}/i.test(word) || word.length > LONGEST_WORD) return false;
  const letters = word.toLowerCase().replace(/[-_]/g, "");
  return Math.abs(letters.length - wanted.length) <= 1 && editDistance(letters, wanted.toLowerCase()) <= 1;
}

/** `Did you mean "x"?`, or nothing when no candidate is near. */
export function didYouMean(word: string, candidates: Iterable<string>): string | undefined {
  const guess = closest(word, candidates);
  return guess === undefined ? undefined : `Did you mean "${guess}"?`;
}
