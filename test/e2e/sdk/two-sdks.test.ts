import { expect, test } from "vitest";
import { must } from "../../support/process.js";
import { project, publishedSdk } from "../../support/project.js";

const MIXED = `
const sdks = { ours: require("purlin"), theirs: require("@pulumi/pulumi") };
const { ours, theirs } = sdks;
const seen = {};
const newResource = ({ name, inputs }) => ({ id: name + "-id", state: (seen[name] = inputs) });
const host = sdks[process.argv[2]];
host.runtime.setMocks({ newResource, call: ({ inputs }) => inputs }, "proj", "dev");
host.runtime.setAllConfig({ "proj:size": "3" });

const group = new theirs.ComponentResource("test:index:Group", "group");
const a = new ours.CustomResource("lab:index:Item", "a", { value: theirs.secret("pw") }, { parent: group });
const b = new theirs.CustomResource("lab:index:Item", "b", { value: [ours.interpolate\`\${a.value}!\`] }, { parent: a });
const echoed = theirs.runtime.invokeOutput("lab:index:echo", { id: b.id });
const all = ours.all([b.urn, b.value, echoed.id, ours.getStack(), new theirs.Config().get("size"), new ours.Config().get("size")]);
theirs.output(all).apply(async (values) => console.log(JSON.stringify([...values, await theirs.isSecret(all)])));
`;

test.each(["ours", "theirs"])("both SDKs share one stack, config and secrets under the mocks of %s", async (host) => {
  const { dir, env } = project({ "mixed.js": MIXED }, { pulumiSdk: publishedSdk });
  const { stdout } = await must([process.execPath, "mixed.js", host], { cwd: dir, env });
  const urn = expect.stringMatching(/^urn:pulumi:dev::proj::.*lab:index:Item\$lab:index:Item::b$/);
  expect(JSON.parse(stdout)).toEqual([urn, ["pw!"], "b-id", "dev", "3", "3", true]);
});

test("a program on the published SDK deploys resources from a package on ours", async () => {
  const site = project(
    {
      "Pulumi.yaml": "name: proj\nruntime:\n  name: nodejs\n  options:\n    sdk: pulumi\n",
      "index.js": `const pulumi = require("@pulumi/pulumi");
        const parent = new pulumi.ComponentResource("test:index:Group", "group");
        const note = new (require("purlin/system").File)("note", { path: "n", content: pulumi.secret("pw") }, { parent });
        exports.content = note.content;`,
    },
    { pulumiSdk: publishedSdk },
  );
  await site.must("stack", "init", "dev");
  await site.must("up", "--yes", "--skip-preview");
  expect(site.read("n")).toBe("pw");
  const [root] = await site.resources();
  expect(root.outputs.content).toHaveProperty("ciphertext");
});
