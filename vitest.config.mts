import { defineConfig } from "vitest/config";

const MINUTE = 60_000;

function project(name: string, include: string[], timeout: number): object {
  return { extends: true, test: { name, include, testTimeout: timeout, hookTimeout: timeout } };
}

export default defineConfig({
  resolve: {
    alias: [
      { find: /^@purlin\/([\w-]+)$/, replacement: `${import.meta.dirname}/$1/src/index.ts` },
      { find: /^@purlin\/([\w-]+)\/(.+)$/, replacement: `${import.meta.dirname}/$1/src/$2` },
    ],
  },
  test: {
    maxWorkers: 2,
    setupFiles: ["test/support/cleanup.ts"],
    projects: [
      project("unit", ["*/src/**/*.test.ts"], 2 * MINUTE),
      project("e2e", ["test/e2e/**/*.test.ts"], 5 * MINUTE),
      project("peers", ["test/peers/**/*.test.ts"], 15 * MINUTE),
      project("slow", ["test/slow/**/*.test.ts"], 60 * MINUTE),
    ],
  },
});
