import { join } from "node:path";
import { defineConfig } from "vitest/config";
import tsconfig from "./tsconfig.json" with { type: "json" };

const MINUTE = 60_000;

function project(name: string, include: string[], timeout: number): object {
  return { extends: true, test: { name, include, testTimeout: timeout, hookTimeout: timeout } };
}

/** Tests of any folder reach each workspace's source by its name, as the compiler does. */
const alias = Object.entries(tsconfig.compilerOptions.paths)
  .filter(([name]) => name.startsWith("@purlin/"))
  .map(([name, [path]]) => ({
    find: new RegExp(`^${name.replace("*", "(.+)")}$`),
    replacement: join(import.meta.dirname, path.replace("*", "$1")),
  }));

export default defineConfig({
  resolve: { alias },
  test: {
    maxWorkers: 2,
    setupFiles: ["test/support/cleanup.ts"],
    projects: [
      project("unit", ["{*,base/*,deploy/*}/src/**/*.test.ts"], 2 * MINUTE),
      project("e2e", ["test/e2e/**/*.test.ts"], 5 * MINUTE),
      project("peers", ["test/peers/**/*.test.ts"], 15 * MINUTE),
      project("slow", ["test/slow/**/*.test.ts"], 60 * MINUTE),
    ],
  },
});
