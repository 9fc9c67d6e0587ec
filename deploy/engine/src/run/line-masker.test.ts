import { Masker } from "@purlin/protocol/masking";
import { Secret } from "@purlin/protocol/values";
import { LineSplitter } from "@purlin/support/processes";
import { expect, test } from "vitest";
import { LineMasker } from "./line-masker.js";
import { LogStreams } from "./log-streams.js";

const MEGABYTE = 2 ** 20;
const SHORT = "correct horse";
const LONG = Array.from({ length: 20 }, (_, index) => `k${100 + index}`).join("");

function knowing(...secrets) {
  const masker = new Masker();
  masker.learn(secrets.map((text) => new Secret(text)));
  return masker;
}

test.each([
  ["at its space", SHORT, 64 * 1024 + 3, 100_000],
  ["where the text so far ends", LONG, 50, 0],
])("a secret is masked when a plugin's long line is cut %s", (_name, secret, distance, padding) => {
  let shown = "";
  const lines = new LineMasker(knowing(secret), (text) => (shown += text));
  const splitter = new LineSplitter((line) => lines.add(`${line}\n`));
  const text = "_".repeat(MEGABYTE + 1 - distance) + secret + "_".repeat(padding);
  for (const piece of [text.slice(0, MEGABYTE + 1), text.slice(MEGABYTE + 1), "\nwait…\n"]) splitter.add(piece);
  expect(shown.replaceAll(/[_\n]/g, "")).toBe("[secret]wait…");
  expect(shown.replaceAll("\n", "").length).toBe(text.length - secret.length + "[secret]wait…".length);
});

test("log pieces are joined within their stream, and told as gravely as the gravest", () => {
  const told = [];
  const streams = new LogStreams(knowing(SHORT), ({ severity, message }) => told.push(`${severity}: ${message}`));
  streams.add({ streamId: 1, severity: "debug", message: "a corr" });
  streams.add({ streamId: 2, severity: "info", message: "b correct h" });
  streams.add({ streamId: 1, severity: "error", message: "ect ho" });
  streams.add({ streamId: 1, severity: "info", message: "rse\nnext" });
  streams.add({ streamId: 2, severity: "info", message: "orse" });
  streams.end();
  expect(told).toEqual(["error: a [secret]\n", "info: next\n", "info: b [secret]\n"]);
});
