import { expect, test } from "vitest";
import { project } from "../../support/project.js";

const PROVIDER = `
  import { defineProvider, type ResourceDefinition } from "purlin/provider";

  interface Slot { "max-load": number; kind: "box" | "bag"; }
  interface Inputs {
    label: string;
    slots: Slot[];
    tags?: Record<string, string>;
    /** @secret */
    code?: string;
  }

  const Shelf: ResourceDefinition<Inputs, { serial: string }> = {
    create: () => { throw new Error("An imported shelf must not be created."); },
    read: ({ id }) => ({
      inputs: {
        label: 'say "hi" \\\\ \${x} \`*/\\n\\u001b[2J',
        slots: [{ "max-load": 0, kind: "bag" }],
        tags: { "a.b": "", constructor: id },
        code: "hunter-2",
      },
      outputs: { serial: id },
    }),
  };

  export default defineProvider({ resources: { "store/Shelf": Shelf } });
`;

test("imported code compiles, holds no secret, and previews with no change", async () => {
  const app = project({
    "index.ts": "",
    "shop/package.json": JSON.stringify({ name: "shop", version: "1.0.0" }),
    "shop/PulumiPlugin.yaml": "runtime: nodejs\n",
    "shop/index.ts": PROVIDER,
    "motd.txt": "hello\n",
    "more.json": JSON.stringify({
      resources: [
        { type: "system:index:File", name: "system", id: "motd.txt", parent: "class" },
        { type: "system:index:File", name: "absent", id: "absent.txt" },
        { type: "my:index:Group", name: "class", component: true },
      ],
    }),
  });
  await app.must("stack", "init", "dev");
  await app.must("package", "add", "./shop");

  const mistyped = await app.run("import", "shop:index:Shelf", "a", "s-9", "--yes");
  expect(mistyped.stderr).toContain('Did you mean "shop:store:Shelf"?');

  const { stdout, output } = await app.must("import", "shop:store:Shelf", "2nd shelf", "s-9", "--yes");
  expect(output).not.toContain("hunter");
  // One entry fails, and the others still get their code.
  expect((await app.run("import", "--file", "more.json", "--out", "more.ts", "--skip-preview")).code).toBe(1);
  app.write({ "index.ts": `import "./more";\n${stdout.slice(stdout.indexOf("import * as"))}` });
  expect(app.read("index.ts") + app.read("more.ts")).toMatchSnapshot();
  await app.must("preview", "--expect-no-changes");
});
