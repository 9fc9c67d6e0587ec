import { Asset, Secret as WireSecret, UNKNOWN } from "@purlin/protocol/values";
import { describe, expect, test } from "vitest";
import * as purlin from "../index.js";
import { Evaluator } from "./evaluator.js";
import { checkPolicies, Secret, validateResourceOfType } from "./index.js";

class Bucket extends purlin.CustomResource {
  static __pulumiType = "shop:index:Bucket";
}

const bucket = (name: string, inputs: object) => ({ type: "shop:index:Bucket", name, inputs });
const about = { name: "private", description: "Buckets are private." };
const noPublic = {
  ...about,
  validateResource: validateResourceOfType(Bucket as any, (props: any, _args, report) => {
    if (props.access.acl === "public") report("It is public.");
  }),
};

describe("validation", () => {
  const resources = [bucket("open", { access: { acl: "public" } }), { type: "a:b:Other", name: "other" }];

  test.each([
    [{}, {}, ["advisory"]],
    [{ enforcementLevel: "mandatory" }, {}, ["mandatory"]],
    [{ enforcementLevel: "remediate" }, {}, ["mandatory"]],
    [{ enforcementLevel: "mandatory" }, { all: "disabled" }, []],
    [{}, { all: "disabled", private: "mandatory" }, ["mandatory"]],
  ])("with the pack's %j and the config %j, its level is %j", async (pack: any, config: any, levels) => {
    const { violations } = await checkPolicies({ ...pack, policies: [noPublic] }, resources, config);
    const message = "Buckets are private.\nIt is public.";
    expect(violations).toEqual(
      levels.map((enforcementLevel) => ({ policy: "private", resource: "open", message, enforcementLevel })),
    );
  });

  test("an unknown value puts off only the policies that read it", async () => {
    const pack = { enforcementLevel: "mandatory", policies: [noPublic] } as any;
    const { violations } = await checkPolicies(pack, [
      bucket("later", { access: { acl: purlin.unknown } }),
      bucket("open", { access: { acl: "public" }, size: purlin.unknown }),
    ]);
    expect(violations).toMatchObject([
      {
        resource: "later",
        enforcementLevel: "advisory",
        message: expect.stringMatching(/^Not checked yet: "access.acl"/),
      },
      { resource: "open", enforcementLevel: "mandatory" },
    ]);
  });

  test("a policy that throws is named, with the resource and the line", async () => {
    const checked = checkPolicies({ policies: [noPublic] }, [bucket("bare", {})]);
    await expect(checked).rejects.toThrow(/"private" threw an error on "bare": TypeError[^]*policy\.test\.ts:\d+/);
  });

  test("a stack policy sees parents and dependencies as resources", async () => {
    const validateStack = ({ resources: [, child] }, report) =>
      report(`${child.parent.name} ${child.dependencies[0].props.size}`, child.urn);
    const { violations } = await checkPolicies({ policies: [{ ...about, description: "", validateStack } as any] }, [
      { ...bucket("top", {}), urn: "top-urn", outputs: { size: 3 } },
      { ...bucket("child", {}), parent: "top-urn", options: { dependsOn: ["top-urn"] } },
    ]);
    expect(violations).toMatchObject([{ resource: "child", message: "top 3" }]);
  });
});

test("remediations follow each other, and keep unknowns and assets as they came", async () => {
  const setting = (name, value) => ({
    name,
    description: "",
    remediateResource: ({ props }) => Object.assign(props, value),
  });
  const policies = [setting("a", { a: 1 }), setting("same", { a: 1 }), setting("b", { b: new Secret("x") })];
  const evaluator = new Evaluator({ name: "p", version: "1", enforcementLevel: "remediate", policies });
  const properties = { later: [UNKNOWN], code: new Asset({ path: "f", hash: "abc" }) };
  const { remediations } = await evaluator.remediate({ type: "t", urn: "u", name: "n", properties });
  expect(remediations.map(({ policyName }) => policyName)).toEqual(["a", "b"]);
  expect(remediations[1].properties).toStrictEqual({ ...properties, a: 1, b: new WireSecret("x") });
});

test.each([
  ["a misspelt level", [{ ...noPublic, enforcementLevel: "mandatroy" }], 'Did you mean "mandatory"?'],
  ["a name used twice", [noPublic, noPublic], 'Two policies are named "private"'],
  ["the name all", [{ ...noPublic, name: "all" }], 'cannot be named "all"'],
  ["a misspelt check", [{ ...about, validateResources: () => {} }], "needs a function"],
])("a pack with %s is refused", async (_name, policies: any, message) => {
  await expect(checkPolicies({ policies }, [])).rejects.toThrow(message);
});
