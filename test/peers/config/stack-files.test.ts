import fc from "fast-check";
import { expect, test } from "vitest";
import { pulumiCli } from "../../support/peers.js";
import { must } from "../../support/process.js";
import { project, purlinCommand } from "../../support/project.js";

const WORDS = String.raw`007 1.10 1e3 1_0.5 +1 .5 0X1f 0b1 0o7 1:30 no y on null ~ .inf 2024-1-1 2024-01-01T00:00:00Z
  << = - --- ... *a &a !a #x %x @x ? | > [ { , ' " \ a: :a __proto__ secure`.split(/\s+/);
const SPACING = " \n\r\t#:-a'\"\\\0\x1b\x7f\u0085\u00a0\u2028\ufeff".split("");

const anyText = fc.oneof(
  fc.constantFrom(...WORDS),
  fc.string(),
  fc.string({ unit: "binary" }),
  fc.string({ unit: fc.constantFrom(...SPACING) }),
  fc
    .array(fc.constantFrom("a", " a", "\ta", "a ", "", "# a", "---"), { minLength: 2 })
    .map((lines) => lines.join("\n")),
  fc.constantFrom("k".repeat(1020), "k ".repeat(600)),
);
// Pulumi prints a file's values as YAML and parses that again, which fails or drops a line break for these.
const text = anyText.filter((sample) => !/^\s/.test(sample) || !sample.includes("\n"));
// A map whose only key is `secure` is a ciphertext, and Pulumi takes even a quoted `<<` for a merge.
const key = text.filter((name) => name !== "secure" && name !== "<<");
const leaf = fc.oneof(text, text, fc.integer(), fc.boolean(), fc.constantFrom(0.5, 1e-7, 1e21));
const entries = (item) => fc.array(fc.tuple(key, item), { maxLength: 3 }).map(Object.fromEntries);
const value = fc.oneof(text, fc.array(leaf, { maxLength: 3 }), entries(fc.oneof(leaf, entries(leaf))));

/** As `config --json` prints it. */
function configOf(seed: number) {
  const pairs = fc.sample(fc.tuple(text, value), { seed, numRuns: 400 }).map(([name, item], index) => {
    const entry = typeof item === "string" ? { value: item } : { value: JSON.stringify(item), objectValue: item };
    return [`ns:${index}${name.replaceAll(":", "")}`, entry];
  });
  return Object.fromEntries(pairs);
}

function valuesOf(config) {
  return Object.entries(config)
    .map(([name, entry]) => [name, entry.objectValue ?? entry.value])
    .sort(([left], [right]) => (left < right ? -1 : 1));
}

function inBatches(config) {
  const all = Object.entries(config);
  // One argument may hold 128 KB.
  return [0, 1, 2, 3].map((part) => JSON.stringify(Object.fromEntries(all.filter((_entry, n) => n % 4 === part))));
}

async function newStack() {
  const app = project({}, { env: { PULUMI_DISABLE_REGISTRY_RESOLVE: "true" } });
  await app.must("stack", "init", "dev");
  const call = async (command, ...args) => (await must([...command, ...args], { cwd: app.dir, env: app.env })).stdout;
  return { app, call, listed: async (command) => valuesOf(JSON.parse(await call(command, "config", "--json"))) };
}

test.each([
  ["block style", "", 1],
  ["flow style", "config: { ns:first: x }\n", 2],
])(
  "Pulumi reads whatever Purlin writes in %s, and Purlin reads it once Pulumi has saved it",
  async (_name, start, seed) => {
    const { app, call, listed } = await newStack();
    const pulumi = [await pulumiCli()];
    const file = "Pulumi.dev.yaml";
    app.write({ [file]: app.read(file) + start });
    const config = { ...configOf(seed), "ns:first": { value: "x" } };
    for (const batch of inBatches(config)) await app.must("config", "set-all", "--json", batch);
    expect(await listed(purlinCommand)).toEqual(valuesOf(config));
    expect(await listed(pulumi)).toEqual(valuesOf(config));

    await call(pulumi, "config", "set", "ns:first", "y");
    expect(await listed(purlinCommand)).toEqual(await listed(pulumi));
  },
);
