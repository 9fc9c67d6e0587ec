import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import type { TestProject } from "./project.js";

/** The file's content is unknown in a first preview, and the config key `text` ends it. */
export const POLICED_PROGRAM = `
const purlin = require("purlin");
const system = require("purlin/system");
const text = new purlin.Config().require("text");
const seed = new system.File("seed", { path: "seed.txt", content: "seed" });
new system.File("note", { path: "note.txt", content: seed.sha256.apply(() => text) });
`;

/** Takes a pack through preview, up, change and destroy. Its mandatory policy `policy` refuses the content "rude". */
export async function expectPackGuardsLifecycle(site: TestProject, policy: string, ...flags: string[]) {
  const up = (text: string) => site.run("up", "--yes", "--skip-preview", "--config", `text=${text}`, ...flags);
  await site.must("stack", "init", "dev");
  const preview = await site.must("preview", "--config", "text=rude", ...flags);
  expect(preview.output).toContain("Not checked yet");

  const refused = await up("rude");
  expect(refused.code).not.toBe(0);
  for (const part of [policy, "::note", "It is rude."]) expect(refused.output).toContain(part);
  expect(existsSync(join(site.dir, "note.txt"))).toBe(false);

  expect(await up("kind")).toMatchObject({ code: 0 });
  expect(site.read("note.txt")).toBe("kind");

  const change = await site.run("preview", "--json", "--config", "text=rude", ...flags);
  expect(change.code).not.toBe(0);
  expect(JSON.stringify(JSON.parse(change.stdout))).toContain("It is rude.");
  await site.must("destroy", "--yes");
  expect(existsSync(join(site.dir, "note.txt"))).toBe(false);
}
