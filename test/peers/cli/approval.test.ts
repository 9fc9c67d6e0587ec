import { expect, test } from "vitest";
import { ledgerProgram, ledgerProject, UP } from "../../support/ledger.js";
import { purlinCommand } from "../../support/project.js";
import { openTerminal } from "../../support/terminal.js";

test("up asks again when it comes to a delete that its preview did not show", async () => {
  const app = ledgerProject(`entry("data");`);
  await app.must("stack", "init", "dev");
  await app.must(...UP);
  const terminal = await openTerminal([...purlinCommand, "up"], { cwd: app.dir, env: { ...app.env, CI: undefined } });
  await terminal.waitFor("Perform this update");
  app.write(ledgerProgram(""));
  await terminal.type("yes\r");
  await terminal.waitFor(/not in the preview[^]*Perform this update/);
  expect(app.cloud()).toEqual(["data-1"]);
  await terminal.type("yes\r");
  await terminal.waitFor("[exit 0]");
  expect(app.cloud()).toEqual([]);
});
