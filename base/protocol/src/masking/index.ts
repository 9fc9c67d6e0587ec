// Finding a secret by its text, in every spelling, and hiding it.
export { Masker } from "./masker.js";
export { looksOrdinary, membersIn, namesSecret } from "./members.js";
export { addSpellings, spellingsOf } from "./spellings.js";
export {
  contentTexts,
  isDistinctive,
  isFieldName,
  linesOf,
  MASK,
  maskSpans,
  ownTexts,
  secretsIn,
  textsOf,
} from "./texts.js";
export type { SecretText } from "./texts.js";
