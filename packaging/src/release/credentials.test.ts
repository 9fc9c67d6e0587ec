import { expect, test } from "vitest";
import { checkHasNoCredentials } from "./credentials.js";

const check = (manifest: object) => () =>
  checkHasNoCredentials(new Map([["package.json", { content: JSON.stringify(manifest) }]]), ["package.json"]);

test.each([
  [{ publishConfig: { "//npm.example.com/:_authToken": "hunter2" } }, "publishConfig > //npm.example.com/:_authToken"],
  [{ repository: { url: "git+https://me:hunter2@example.com/shop.git" } }, "repository > url"],
  [{ devDependencies: { tool: `git+https://${"hunter2".repeat(5)}@example.com/tool.git` } }, "devDependencies > tool"],
])("%j is refused, and the credential is not shown", (manifest, place) => {
  expect(check(manifest)).toThrow(`The package would publish the credential under ${place} of its package.json.`);
});

test("names, ports and variables are no credentials", () => {
  const manifest = {
    repository: "git+ssh://git@example.com:acme/shop.git",
    homepage: "https://example.com:8443/@acme/shop",
    description: "Connects to postgres://user:password@host.",
    publishConfig: { "//npm.example.com/:_authToken": "${NPM_TOKEN}" },
  };
  expect(check(manifest)).not.toThrow();
});
