import { setImmediate } from "node:timers/promises";
import { expect, test, vi } from "vitest";
import { withMaskedPrinting } from "./printing.js";

test("each program's output is masked by its own run, and the host's is not", async () => {
  const written = [];
  const spy = vi.spyOn(process.stdout, "write").mockImplementation((chunk) => written.push(String(chunk)) > 0);
  const runs = ["one", "two"].map((secret) =>
    withMaskedPrinting(
      (text) => text.replace(secret, "[secret]"),
      () => setImmediate().then(() => process.stdout.write(Buffer.from("one two"))),
    ),
  );
  process.stdout.write("one two");
  await Promise.all(runs);
  process.stdout.write = spy;
  spy.mockRestore();
  expect(written).toEqual(["one two", "[secret] two", "one [secret]"]);
});
