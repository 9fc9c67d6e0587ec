import { expect, test } from "vitest";
import { done, PREVIEW, recordOf, resource, summary } from "../test-support/runs.js";
import { overviewContent, reportContent } from "./content.js";
import { htmlReport } from "./html.js";

function run(events, info = PREVIEW) {
  const record = recordOf(info, [...events, summary()]);
  return { record, content: reportContent(record, {}) };
}

const tagged = (name, team) => done("update", resource(name, { team: "a" }), resource(name, { team }));
const count = (page, text) => page.split(text).length - 1;

function deadLinks(page) {
  return [...page.matchAll(/href="#([^"]+)"/g)].filter(([, id]) => !page.includes(`id="${id}"`));
}

test("many updates with one diff show it once, and the odd one stands apart", async () => {
  const alike = Array.from({ length: 40 }, (_, index) => tagged(`r${index}`, "b"));
  const page = await htmlReport([run([...alike.flat(), ...tagged("odd", "c"), ...done("delete", resource("db"))])]);
  expect(count(page, "&quot;b&quot;")).toBe(1);
  expect(page).toContain("40 resources with the same diff");
  expect(page).toContain('<strong class="name">r39</strong>');
  expect(page).toMatch(/ open>\s*<summary class="row"><span[^\n]*>odd</);
  expect(page).toContain("Go to");
  expect(deadLinks(page)).toEqual([]);
});

test("a graph is drawn only if it has a line", async () => {
  const first = resource("a");
  const pair = (options) => [
    ...done("create", undefined, first),
    ...done("create", undefined, resource("b", {}, options)),
  ];
  expect(await htmlReport([run(pair({}))])).not.toContain("<svg");
  expect(await htmlReport([run(pair({ dependencies: [first.urn] }))])).toContain("<svg");
});

test("a stack that did not start has no link", async () => {
  const started = run(tagged("a", "b"), { ...PREVIEW, stack: "db/dev" });
  const stacks = [
    { name: "db/dev", status: "failed", reads: [], reason: "main: It printed:\nout of quota", record: started.record },
    { name: "app/dev", status: "skipped", reads: ["db/dev"] },
  ];
  const page = await htmlReport([started], overviewContent({ run: PREVIEW, stacks }));
  expect(page).toContain('href="#db/dev-title"');
  expect(deadLinks(page)).toEqual([]);
  expect(page).toContain("<td>main: It printed: out of quota</td>");
});
