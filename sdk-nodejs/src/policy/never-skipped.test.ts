import { expect, test } from "vitest";
import { ComponentResource } from "../resource/index.js";
import { checkPolicies, validateResourceOfType } from "./index.js";

const DISK = { type: "lab:index:Disk", name: "a", inputs: { size: 9 } };

function check(policy: object, resources = [DISK], config = {}) {
  const policies = [{ name: "size", description: "", ...policy }] as never;
  return checkPolicies({ enforcementLevel: "mandatory", policies }, resources, config);
}

test.each([
  [{ validateResource() {}, enforcementlevel: "mandatory" }, {}, /Did you mean "enforcementLevel"/],
  [{ validateResource() {}, validateStacks() {} }, {}, /Did you mean "validateStack"/],
  [{ validateResource() {} }, { sise: "mandatory" }, /Did you mean "size"/],
  [
    { validateResource: validateResourceOfType(class Site extends ComponentResource {}, () => {}) },
    {},
    /Site does not tell its type/,
  ],
])("a policy that would not run as meant is refused: %#", async (policy, config, message) => {
  await expect(check(policy, [DISK], config)).rejects.toThrow(message);
});

test("a report from a callback that was not awaited counts", async () => {
  const validateResource = (_args, report) => {
    void (async () => {
      for (let step = 0; step < 20; step++) await Promise.resolve();
      report("late");
    })();
  };
  expect((await check({ validateResource })).violations).toMatchObject([{ message: "late" }]);
});

test("a report after the answer fails the pack", async () => {
  let earlier;
  const validateResource = (_args, report) => {
    earlier?.("too late");
    earlier = report;
  };
  await expect(check({ validateResource }, [DISK, { ...DISK, name: "b" }])).rejects.toThrow(
    /on "a" after it had returned/,
  );
});

test("a report that is still on its way at the end of the run fails the pack", async () => {
  const validateResource = (_args, report) => void setTimeout(() => report("too late"), 50);
  await expect(check({ validateResource })).rejects.toThrow(/on "a" after it had returned/);
});

test("a mandatory policy that can only remediate is broken by what it would change", async () => {
  const remediateResource = ({ props }) => ({ size: Math.min(props.size, 5) });
  const { violations } = await check({ remediateResource }, [DISK, { ...DISK, name: "b", inputs: { size: 5 } }]);
  expect(violations).toMatchObject([{ resource: "a", enforcementLevel: "mandatory" }]);
});
