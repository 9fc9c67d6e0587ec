import { inspect } from "node:util";
import { OutputValue, Secret, type PropertyValue } from "../values/index.js";
import { shorten } from "@purlin/support";
import { expect, test } from "vitest";
import { Masker } from "./masker.js";

const LONG = Array.from({ length: 100 }, (_, index) => `k${100 + index}`).join("");
const secret = (value: PropertyValue) => new Secret(value);

test.each<[string, PropertyValue, string, string]>([
  ["each occurrence", secret("hunter2"), "hunter2 and hunter2", "[secret] and [secret]"],
  ["the longer of two that start alike", [secret("abc"), secret("abcdef")], "abcdef!", "[secret]!"],
  ["two that overlap", [secret("abcdef"), secret("cdefgh")], "-abcdefgh-", "-[secret]-"],
  ["one quoted as JSON", secret('a"b\\c'), '{"pw":"a\\"b\\\\c"}', '{"pw":"[secret]"}'],
  ["one in a URL", secret("p@ss/word"), "db://u:p%40ss%2Fword@host", "db://u:[secret]@host"],
  ["one line of many", secret("-----\nMIIEvQIBADAN\n}"), "got MIIEvQIBADAN }", "got [secret] }"],
  [
    "the members of a secret map",
    secret({ password: "hunter2", pin: 482913, on: "yes" }),
    "hunter2 482913 yes",
    "[secret] [secret] yes",
  ],
  ["a secret output value", { deep: [new OutputValue("hunter2", true)] }, "hunter2", "[secret]"],
  ["nothing that is plain", { value: "hunter2" }, "hunter2", "hunter2"],
  ["nothing too short or too common", [secret("a"), secret(""), secret("true")], "a true story", "a true story"],
  ["one with a lone surrogate", secret("abc\uD800"), "abc\uD800", "[secret]"],
  ["a member of JSON text", secret('{"user":"x","key":"k3y-of-json"}'), "key k3y-of-json", "key [secret]"],
  [
    "a key that is data, and no field name",
    secret({ "sk-4711-live": 1, password: 2 }),
    "password sk-4711-live",
    "password [secret]",
  ],
  ["one that console.log escaped", secret("it's \x1b\"`"), inspect(["it's \x1b\"`"]), "[ '[secret]' ]"],
  ["one that Go wrote as JSON", secret("a&b<c>d"), '"a\\u0026b\\u003cc\\u003ed"', '"[secret]"'],
  ["one in base64", secret("correct horse"), btoa("correct horse"), "[secret]"],
  ["one inside other base64", secret("correct horse"), btoa("u:correct horse"), "dTpj[secret]"],
  ["a short one only as a word", secret("admin"), "admin, the administrator", "[secret], the administrator"],
  ["both ends of a shortened one", secret(LONG), shorten(`bad ${LONG}: expired`, 60), "bad [secret]…[secret]: expired"],
  [
    "one that console.log cut",
    secret(LONG),
    inspect(LONG, { maxStringLength: 20 }),
    "'[secret]'... 380 more characters",
  ],
  ["one that was wrapped", secret(LONG), LONG.slice(64, 128), "[secret]"],
  [
    "no ordinary stretch of a long one",
    secret(`host: db.internal.example, key: ${LONG}`),
    "no db.internal.example",
    "no db.internal.example",
  ],
])("masks %s", (_name, known, message, masked) => {
  const masker = new Masker();
  masker.learn(known);
  expect(masker.mask(message)).toBe(masked);
});
