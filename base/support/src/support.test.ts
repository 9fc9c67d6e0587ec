import { expect, test } from "vitest";
import { UserError } from "./error-codes.js";
import { closest, decodeText, encodeText } from "./index.js";

const utf16 = (text: string) => Buffer.from(text, "utf16le");

test.each([
  ["UTF-8", Buffer.from("a: é\r\n")],
  ["UTF-8 with a mark", Buffer.from("\uFEFFa: é\r\n")],
  ["UTF-16 with a mark", utf16("\uFEFFa: é\r\n")],
  ["big-endian UTF-16", utf16("\uFEFFa: é\r\n").swap16()],
])("%s is read, and written back byte for byte", (_name, bytes) => {
  const decoded = decodeText(bytes, "file");
  expect(decoded.text).toBe("a: é\r\n");
  expect(encodeText(decoded)).toEqual(bytes);
});

test("UTF-16 with no mark is refused", () => {
  expect(() => decodeText(utf16("a: 1"), "x.yaml")).toThrow("byte order mark");
});

test("another encoding is refused with its line", () => {
  expect(() => decodeText(Buffer.from("a: 1\nb: é", "latin1"), "x.yaml")).toThrow(/^x.yaml:2: .*not UTF-8/);
});

test.each([
  ["prevew", "preview"],
  ["pu", "up"],
  ["DESTROY", "destroy"],
  ["banana", undefined],
])("%s suggests %s", (typed, meant) => {
  expect(closest(typed, ["up", "preview", "destroy"])).toBe(meant);
});

test("an error's message says where, what and what to try", () => {
  const error = new UserError("It is wrong.", {
    code: "x",
    at: { file: "a.yaml", line: 2, column: 3 },
    fix: "Mend it.",
  });
  expect(error.message).toBe("a.yaml:2:3: It is wrong.\nMend it.");
});
