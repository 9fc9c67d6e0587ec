import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { repoRoot } from "./files.js";
import type { TestProject } from "./project.js";

const EXAMPLE = join(repoRoot, "examples/notes-provider");

/** Files of examples/notes-provider, by their path in it. */
export function notesFiles(...names: string[]): Record<string, string> {
  return Object.fromEntries(names.map((name) => [name, readFileSync(join(EXAMPLE, name), "utf8")]));
}

export function notesProviderFiles(): Record<string, string> {
  const sources = readdirSync(join(EXAMPLE, "provider")).filter((name) => name.includes("."));
  return notesFiles(...sources.map((name) => `provider/${name}`));
}

/** The service outlives the run that starts it, so a test that fails half way must still end it. */
export function stopServiceAfterTest(app: TestProject): void {
  onTestFinished(async () => {
    if (existsSync(join(app.dir, "service.url")))
      await app.run("destroy", "--yes", "--skip-preview", "--continue-on-error");
  });
}
