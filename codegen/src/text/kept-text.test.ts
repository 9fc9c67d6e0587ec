import { expect, test } from "vitest";
import { TextKeeper } from "./kept-text.js";

test("texts read the same on both sides of the limit, any number of times", () => {
  const texts = ["first\n", "", "größe 名前 😀\r\n".repeat(5000), "\uFEFFlast"];
  const keeper = new TextKeeper(10);
  const kept = texts.map((text) => keeper.keep(text));
  expect([...kept, ...kept].map(({ content }) => content)).toEqual([...texts, ...texts]);
});
