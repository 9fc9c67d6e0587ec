import { existsSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { ENTRY_TYPE, ledgerProgram, ledgerProject, UP } from "../../support/ledger.js";
import { run } from "../../support/process.js";
import { project, purlinCommand } from "../../support/project.js";

function program(name, options = "") {
  return `
    import * as pulumi from "purlin";
    import * as system from "purlin/system";
    console.log("a line from the program");
    pulumi.log.warn("a warning from the program");
    const content = new pulumi.Config().get("text") ?? "one";
    new system.File("${name}", { path: "note.txt", content }, { ${options} });
  `;
}

// Each test goes on from the one before, since starting a stack afresh for each would take much longer.
describe("a stack's life", () => {
  const app = project({ "index.ts": program("note") });
  beforeAll(() => app.must("stack", "init", "dev"));

  test("with no terminal, up says what to pass and runs nothing", async () => {
    const unapproved = await app.run("up");
    expect(unapproved).toMatchObject({ code: 2, stdout: "", stderr: expect.stringContaining("Pass --yes") });
    const env = { ...app.env, PULUMI_CONFIG_PASSPHRASE: undefined };
    const locked = await run([...purlinCommand, "up", "--yes"], { cwd: app.dir, env });
    expect(locked).toMatchObject({ code: 1, output: expect.stringContaining("PULUMI_CONFIG_PASSPHRASE") });
    expect(existsSync(join(app.dir, "note.txt"))).toBe(false);
  });

  test("preview --json prints JSON and nothing else", async () => {
    const { stdout } = await app.must("preview", "--json", "--save-plan", "plan.json", "--report", "report.md");
    const { steps, diagnostics, changeSummary } = JSON.parse(stdout);
    expect(steps.map(({ op }) => op)).toEqual(["create", "create"]);
    expect(changeSummary).toEqual({ create: 2 });
    const messages = diagnostics.map(({ message }) => message);
    expect(messages.sort()).toEqual(["a line from the program\n", "warning: a warning from the program\n"]);
    expect(app.read("report.md")).toContain("- **create** `note`");
  });

  test("up --plan refuses what the plan did not hold", async () => {
    const refused = await app.run("up", "--yes", "--plan", "plan.json", "--config", "text=two");
    expect(refused.code).toBe(1);
    expect(existsSync(join(app.dir, "note.txt"))).toBe(false);
  });

  test("up --json prints the update's events, one a line, and --event-log gets the same", async () => {
    const flags = ["--plan", "plan.json", "--config", "text=one", "--event-log", "events.log"];
    const { stdout } = await app.must("up", "--yes", "--json", ...flags);
    const parse = (text) =>
      text
        .trim()
        .split("\n")
        .map((line) => ({ ...JSON.parse(line), timestamp: 0 }));
    const events = parse(stdout);
    expect(events.flatMap(({ summaryEvent }) => summaryEvent ?? [])).toMatchObject([{ isPreview: false }]);
    expect(parse(app.read("events.log"))).toEqual(events);
    expect(app.read("note.txt")).toBe("one");
  });

  test("a rename gets a hint, and with the hinted line nothing changes", async () => {
    app.write({ "index.ts": program("memo") });
    const { stdout, code } = await app.run("preview", "--expect-no-changes");
    expect(code).toBe(7);
    expect(stdout).not.toContain("\x1b");
    app.write({ "index.ts": program("memo", /aliases: .*/.exec(stdout)[0]) });
    await app.must("preview", "--expect-no-changes");
  });

  test("a drift check exits with 7, shows the drift and leaves the state alone", async () => {
    const check = ["refresh", "--preview-only", "--expect-no-changes", "--diff"];
    await app.must(...check);
    const before = await app.resources();
    app.write({ "note.txt": "edited" });
    expect(await app.run(...check)).toMatchObject({ code: 7, stdout: expect.stringContaining('"one" => "edited"') });
    expect(await app.resources()).toEqual(before);
  });

  test("destroy --remove leaves neither the file nor the stack", async () => {
    await app.must("destroy", "--yes", "--refresh", "--remove");
    expect(existsSync(join(app.dir, "note.txt"))).toBe(false);
    expect((await app.run("preview", "--stack", "dev")).code).toBe(6);
  });
});

describe("5 MB of outputs", () => {
  const app = project({ "index.js": `exports.big = "x".repeat(5_000_000);` });
  const piped = (reader) => {
    const script = `set -o pipefail; "$@" stack output --json | ${reader}`;
    return run(["bash", "-c", script, "bash", ...purlinCommand], { cwd: app.dir, env: app.env });
  };

  test("take little room on the screen", async () => {
    await app.must("stack", "init", "dev");
    expect((await app.must("up", "--skip-preview", "--diff")).output.length).toBeLessThan(2000);
  });

  test("all arrive through a slow pipe", async () => {
    const { stdout, code } = await piped("{ dd bs=1 count=1 2>/dev/null; sleep 1; cat; }");
    expect([code, JSON.parse(stdout).big.length]).toEqual([0, 5_000_000]);
  });

  test("end quietly when the reader leaves", async () => {
    expect(await piped("head -c 1")).toMatchObject({ code: 0, stdout: "{", stderr: "" });
  });
});

test("an input of 20 MB goes whole through a plugin into the state, and its diff stays short", async () => {
  const ending = (letter) => `entry("big", { value: "x".repeat(20_000_000) + "${letter}" });`;
  const app = ledgerProject(ending("a"));
  await app.must("stack", "init", "dev");
  const created = await app.must(...UP, "--diff");
  app.write(ledgerProgram(ending("b")));
  const updated = await app.must(...UP, "--diff");
  expect(created.output.length + updated.output.length).toBeLessThan(3000);
  expect(updated.output).toContain("1 updated");

  // The outputs are what the provider sent back.
  const { inputs, outputs } = (await app.resources()).find(({ type }) => type === ENTRY_TYPE);
  const whole = `${"x".repeat(20_000_000)}b`;
  expect([inputs.value === whole, outputs.value === whole]).toEqual([true, true]);
});
