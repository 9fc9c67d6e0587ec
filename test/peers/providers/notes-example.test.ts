import { expect, test } from "vitest";
import { notesFiles, notesProviderFiles, stopServiceAfterTest } from "../../support/notes-example.js";
import { project } from "../../support/project.js";

test("the example's provider runs from its source, through drift and an edit to its code", async () => {
  const app = project(
    { ...notesFiles("Pulumi.yaml", "index.ts", "service.mjs"), ...notesProviderFiles() },
    { folder: "my notes" },
  );
  stopServiceAfterTest(app);
  await app.must("package", "add", "./provider");
  await app.must("stack", "init", "dev");
  await app.must("up", "--yes");
  const { link, ...outputs } = await app.outputs();
  expect(outputs).toMatchObject({ summary: "Today: Shop, Cook", inbox: 1 });

  const { stdout } = await app.must("stack", "export", "--show-secrets");
  const password = JSON.parse(stdout).deployment.resources.find(({ type }: any) => type === "system:index:Password");
  const headers = { authorization: `Bearer ${JSON.parse(password.outputs.result.plaintext)}` };
  await fetch(link, {
    method: "PUT",
    headers,
    body: JSON.stringify({ folder: "inbox", text: "drift", priority: "normal" }),
  });
  app.write({ "provider/checklist.ts": app.read("provider/checklist.ts").replace('join(", ")', 'join(" and ")') });
  await app.must("up", "--yes", "--skip-preview", "--refresh");
  expect(await (await fetch(link, { headers })).json()).toMatchObject({ text: "Hello", revision: 3 });
  expect(await app.outputs()).toMatchObject({ link, summary: "Today: Shop and Cook" });

  await app.must("destroy", "--yes", "--skip-preview");
  await expect(fetch(link)).rejects.toThrow("fetch failed");
});
