import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, expect, test } from "vitest";
import { busyRun, done, PREVIEW, recordOf, resource, summary } from "../../../deploy/display/src/test-support/runs.js";
import { writeReports } from "../../../deploy/display/src/reports/index.js";
import { launchChromium } from "../../support/chromium.js";
import { scratch } from "../../support/files.js";

let browser;

beforeAll(async () => {
  browser = await launchChromium();
});

afterAll(() => browser?.close());

async function open(events) {
  const folder = scratch();
  await writeReports({ cwd: folder }, ["report.html"], recordOf(PREVIEW, events), {});
  const page = await browser.newPage({ viewport: { width: 1100, height: 700 } });
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  await page.goto(pathToFileURL(join(folder, "report.html")).href);
  return { page, requests };
}

test("the page shows the summary, the graph and the diffs, and fetches nothing", async () => {
  const { page, requests } = await open(busyRun());
  if (process.env.REPORT_SCREENSHOT) await page.screenshot({ path: process.env.REPORT_SCREENSHOT, fullPage: true });
  expect(await page.innerText("#summary")).toContain("1 to replace");
  expect(await page.locator(".change .name").allInnerTexts()).toEqual(["db", "logs", "role", "cache", "journal"]);

  const node = (name) => page.locator(".node", { has: page.getByText(new RegExp(`^[-+~]* ?${name}$`)) });
  const [network, db, journal] = await Promise.all(
    ["network", "db", "journal"].map((name) => node(name).boundingBox()),
  );
  expect(network.x + network.width).toBeLessThan(db.x);
  expect(db.x + db.width).toBeLessThan(journal.x);

  await node("db").click();
  expect(await page.innerText(":target")).toContain('~ password: [secret] => [secret]\n~ zone: "a" => "b"');
  expect(await page.content()).not.toContain("hunter");
  expect(requests).toHaveLength(1);
});

test("markup in names, values and messages stays text", async () => {
  const markup = `"></title></text></pre><b id="injected">{{x}}</b>`;
  const state = resource(markup, { [markup]: markup }, { type: `shop:index:${markup}` });
  const { page } = await open([
    ...done("create", undefined, state),
    { type: "diagnostic", severity: "error", urn: state.urn, message: markup },
    summary({ create: 1 }, "failed"),
  ]);
  expect(await page.locator("#injected").count()).toBe(0);
  expect(await page.innerText(".change .name")).toBe(markup);
  expect(await page.innerText(".problem pre")).toBe(markup);
});
