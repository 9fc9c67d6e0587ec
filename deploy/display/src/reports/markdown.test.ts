import { Secret } from "@purlin/protocol/values";
import { expect, test } from "vitest";
import { busyRun, component, done, PREVIEW, recordOf, replacement, resource, summary } from "../test-support/runs.js";
import { overviewContent, reportContent } from "./content.js";
import { markdownOverview, markdownReport } from "./markdown.js";

function report(events, options = {}) {
  return markdownReport(reportContent(recordOf(PREVIEW, events), options));
}

test("a report has the changes, with secrets masked even under --show-secrets", () => {
  const text = report(busyRun(), { showSecrets: true });
  expect(text).not.toContain("hunter");
  expect(text).toMatchSnapshot();
});

test("a report names the project, and the ID, parent and line of what is deleted", () => {
  const state = { id: "db-7", parent: component("site").urn, sourcePosition: "project:///my%20lib/db.ts#12,3" };
  const events = [...done("delete", resource("db", {}, state)), summary({ delete: 1 })];
  const text = markdownReport(reportContent(recordOf({ ...PREVIEW, project: "shop" }, events), {}));
  expect(text).toContain("### Preview of update: `shop/dev`");
  expect(text).toContain("ID `db-7`, in `site (my:index:Site)`, at `my lib/db.ts:12`");
});

test("an old ID does not give away the old value of what is now a secret", () => {
  const old = resource("user", { key: "hunter-old" }, { id: "user/hunter-old" });
  const text = report([...replacement(old, resource("user", { key: new Secret("hunter-new") }), []), summary()]);
  expect(text).toContain("ID `[secret]`");
  expect(text).not.toContain("hunter");
});

test("names and values cannot leave their code span or fence", () => {
  const name = "`@team` <img src=x>\n# title";
  const text = report([...done("create", undefined, resource(name, { body: "```` end" })), summary({ create: 1 })]);
  expect(text).toContain("- **create** `` `@team` <img src=x>\\n# title ``");
  expect(text).toContain("\n`````diff\n");
});

test("a huge report fits a pull-request comment, and keeps the deletes", () => {
  const inputs = { body: "x".repeat(500) };
  const creates = Array.from({ length: 3000 }, (_, index) => done("create", undefined, resource(`r${index}`, inputs)));
  const warning = { type: "diagnostic", severity: "warning", message: "w".repeat(9000) };
  const text = report([...creates.flat(), ...Array(50).fill(warning), ...done("delete", resource("db")), summary()]);
  expect(text.length).toBeLessThan(65_536);
  expect(text).toContain("- **delete** `db`");
  expect(text).toMatch(/… and [\d,]+ more changes/);
});

test("a diff that many updates share is given once, and leaves room for the odd one", () => {
  const tagged = (name, team) => done("update", resource(name, { team: "a" }), resource(name, { team }));
  const alike = Array.from({ length: 2000 }, (_, index) => tagged(`r${index}`, "b"));
  const text = report([...alike.flat(), ...tagged("odd", "c"), summary()]);
  expect(text).toContain('r0, and 1,999 others with the same diff @@\n! team: "a" => "b"');
  expect(text).toContain('odd @@\n! team: "a" => "c"');
});

test("a report on many stacks fits one comment, and keeps the delete of each", () => {
  const creates = Array.from({ length: 200 }, (_, index) =>
    done("create", undefined, resource(`r${index}`, { index })),
  );
  const stacks = Array.from({ length: 20 }, (_, index) => {
    const name = `p${index}/dev`;
    const events = [...creates.flat(), ...done("delete", resource(`db${index}`)), summary({ create: 200, delete: 1 })];
    return { name, status: "succeeded", reads: [], record: recordOf({ ...PREVIEW, stack: name }, events) };
  });
  const contents = stacks.map(({ record }) => reportContent(record, {}));
  const text = markdownOverview(overviewContent({ run: PREVIEW, stacks }), contents);
  expect(text.length).toBeLessThan(65_536);
  expect(text).toContain("- `p19/dev` **succeeded**: `200 to create, 1 to delete`");
  expect(text.match(/- \*\*delete\*\* `db\d+`/g)).toHaveLength(20);
});
