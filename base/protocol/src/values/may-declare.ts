// Tells a callback that only reshapes its value from one that may declare a resource. In doubt, it may.

const KEYWORDS = ["async", "catch", "for", "function", "if", "return", "switch", "typeof", "while"];
const PLAIN_FUNCTIONS = [Boolean, Number, String, parseFloat, parseInt, encodeURI, encodeURIComponent, atob, btoa];
const PLAIN_MEMBERS = [String.prototype, Number.prototype, Array.prototype, JSON, Math];
const OTHER_MEMBERS = ["entries", "from", "fromEntries", "keys", "values", "log", "warn", "error", "info", "debug"];
/** These call the function that they are given, which is in view only when it is written in place. */
const CALLS_A_NAMED_FUNCTION = /\.(map|flatMap|forEach|filter|find|some|every|reduce)\(\s*[\w$.]+\s*[,)]/;
/** A name, with its dot if it has one, or a closing bracket, before the opening of a call. */
const CALL = /(\.?[\w$]+|[)\]]|\?\.)\s*\(/g;

let plainCalls: ReadonlySet<string> | undefined;

function listPlainCalls(): ReadonlySet<string> {
  const members = [...PLAIN_MEMBERS.flatMap((owner) => Object.getOwnPropertyNames(owner)), ...OTHER_MEMBERS];
  return new Set([...KEYWORDS, ...PLAIN_FUNCTIONS.map(({ name }) => name), ...members.map((name) => `.${name}`)]);
}

export function mayDeclareResources(callback: (value: never) => unknown): boolean {
  const source = Function.prototype.toString.call(callback);
  if (source.includes("[native code]")) return callback.name.startsWith("bound ") || callback.name === "";
  if (/\bnew\b/.test(source) || CALLS_A_NAMED_FUNCTION.test(source)) return true;
  const plain = (plainCalls ??= listPlainCalls());
  return [...source.matchAll(CALL)].some(([, callee]) => !plain.has(callee!));
}
