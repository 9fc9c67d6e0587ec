import { expect, test } from "vitest";
import { ledgerProject, UP } from "../../support/ledger.js";

test("a state with snippets and extensions is refused by up, and saved whole by an edit", async () => {
  const app = ledgerProject(`entry("a");`);
  const exported = async () => JSON.parse((await app.must("stack", "export")).stdout);
  await app.must("stack", "init", "dev");
  await app.must(...UP);

  const { deployment } = await exported();
  const resource = Object.assign(deployment.resources.at(-1), { snippetID: "s", extensionRef: "e" });
  const extras = { snippets: [{ uuid: "s", name: "a", code: "" }], extensions: { e: { name: "more" } } };
  const features = ["extensionParameterization", "snippets-prototype"];
  app.write({ "state.json": JSON.stringify({ version: 4, features, deployment: { ...deployment, ...extras } }) });
  await app.must("stack", "import", "--file", "state.json");

  expect((await app.run(...UP)).output).toContain("is declared by a snippet");
  await app.must("state", "protect", resource.urn, "--yes");
  const saved = await exported();
  expect(saved).toMatchObject({ version: 4, features, deployment: extras });
  expect(saved.deployment.resources.at(-1)).toMatchObject({ protect: true, snippetID: "s", extensionRef: "e" });
});
