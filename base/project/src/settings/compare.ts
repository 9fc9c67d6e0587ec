import { isObject, ownField } from "@purlin/support";

function isNumber(value: unknown): value is number | bigint {
  return typeof value === "number" || typeof value === "bigint";
}

/** Whether a file that holds one value says the other. A whole float, once written, reads back as an integer. */
export function isSameValue(left: unknown, right: unknown): boolean {
  if (Object.is(left, right)) return true;
  if (isNumber(left) && isNumber(right)) {
    return typeof left === "bigint" && typeof right === "bigint" ? left === right : Number(left) === Number(right);
  }
  if (Array.isArray(left) && Array.isArray(right)) {
    return left.length === right.length && left.every((item, index) => isSameValue(item, right[index]));
  }
  if (!isObject(left) || !isObject(right)) return false;
  const keys = new Set([...Object.keys(left), ...Object.keys(right)]);
  return [...keys].every((key) => isSameValue(ownField(left, key), ownField(right, key)));
}
