// The grammar of what a Python package requires, since an installer refuses a whole package for one bad line.

/** The first release of Pulumi's runtime with every call that generated code makes. */
export const RUNTIME_FLOOR = "3.247.0";

const CLAUSE = /^ *(===|==|~=|!=|<=|>=|<|>) *v?(\d[\w.*+!-]*) *$/;
const NAME = /^[A-Za-z\d]([\w.-]*[A-Za-z\d])?(\[[\w., -]*\])?$/;
const DIRECT_URL = /^ *@ *\S+ *$/;

export function isRange(text: string): boolean {
  return text.trim() === "" || text.split(",").every((clause) => CLAUSE.test(clause));
}

/** `wanted` is a range or a URL, which a condition may follow. */
export function isRequirement(name: string, wanted: string): boolean {
  const source = wanted.replace(/;[ -~]+$/, "");
  return NAME.test(name) && (DIRECT_URL.test(source) || isRange(source.replace(/^ *\((.*)\) *$/, "$1")));
}

/** Below zero if every version that starts with these numbers is older than the floor. */
function compareWithFloor(numbers: readonly number[]): number {
  const floor = RUNTIME_FLOOR.split(".").map(Number);
  const differences = floor.slice(0, numbers.length).map((number, index) => numbers[index]! - number);
  return differences.find((difference) => difference !== 0) ?? 0;
}

function endsBelowFloor(clause: string): boolean {
  const [, operator, version = ""] = CLAUSE.exec(clause) ?? [];
  const numbers = (/^\d+(\.\d+)*/.exec(version)?.[0] ?? "0").split(".").map(Number);
  if (operator === "~=") return compareWithFloor(numbers.slice(0, -1)) < 0;
  const order = compareWithFloor(version.endsWith("*") ? numbers : [...numbers, 0, 0]);
  if (operator === "<") return order <= 0;
  return (operator === "<=" || operator === "==" || operator === "===") && order < 0;
}

export function admitsRuntime(range: string): boolean {
  return isRange(range) && !range.split(",").some(endsBelowFloor);
}
