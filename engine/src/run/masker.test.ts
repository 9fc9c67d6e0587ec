import { OutputValue, Secret, type PropertyValue } from "@purlin/protocol/values";
import { expect, test } from "vitest";
import { Masker } from "./masker.js";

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
])("masks %s", (_name, known, message, masked) => {
  const masker = new Masker();
  masker.learn(known);
  expect(masker.mask(message)).toBe(masked);
});
