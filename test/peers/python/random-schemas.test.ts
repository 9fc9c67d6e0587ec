import { allResources, bindSpec } from "@purlin/schema";
import { expect, test } from "vitest";
import { writeFiles } from "../../support/files.js";
import { generatedPython, python, pythonTypeErrors, runPython } from "../../support/python.js";
import { randomModels } from "../../support/random-schemas.js";

const AWKWARD = {
  modules: "lambda outputs provider _runtime get_zone typing pulumi builtins",
  members:
    "None Any Input Output Sequence Mapping Final Enum TypedDict str list getZone GetZoneResult ZoneArgsDict ZoneInitArgs",
  properties:
    "str int self lambda resourceName resource_name items maxAge max_age __x __self__ _name ID package staticmethod ﬁ",
};

/** Pulumi's runtime reads an input back as the output of that name, and checks an enum's value then. */
function valueFor(member, name: string) {
  const type = member.kind === "resource" && member.outputs.find((output) => output.name === name)?.type;
  return type?.kind === "enum" ? type.target.values[0].value : `value of ${name}`;
}

test("random schemas with awkward names and text pass both checkers, load and send their exact names", async () => {
  const models = randomModels("python", AWKWARD).map(({ spec }, index) => {
    const python = { ...(spec.language!.python as object), packageName: `sdk${index}` };
    return bindSpec({ ...spec, version: `1.0.${index}`, language: { python } });
  });
  for (const model of models) {
    const paths = [...python.generate(model).keys()];
    expect(new Set(paths.map((path) => path.toLowerCase())).size).toBe(paths.length);
  }
  const dir = generatedPython(...models);

  const calls = models.flatMap((model, index) => {
    const names = python.names(model);
    return [...allResources(model), ...model.functions].map((member) => {
      const inputs = member.kind === "resource" ? member.inputs : member.inputs!.properties;
      return {
        path: `sdk${index}:${names.pathOf(member)!.join(".")}`,
        token: member.kind === "function" ? member.token : undefined,
        keywords: Object.fromEntries(inputs.map((input) => [names.propertyName(input), valueFor(member, input.name)])),
        expected: Object.fromEntries(inputs.map(({ name }) => [name, valueFor(member, name)])),
      };
    });
  });
  writeFiles(dir, { "calls.json": JSON.stringify(calls) });
  const { stdout } = await runPython(dir, ["-m", "send_each", "calls.json"]);
  expect(JSON.parse(stdout)).toEqual(calls.map(({ expected }) => expected));

  // Every package has the same runtime, so it is checked once.
  const stubs = models.flatMap((model) => [...python.generate(model).keys()].filter((path) => path.endsWith(".pyi")));
  expect(await pythonTypeErrors(dir, [...stubs, "sdk0/_runtime", "sdk0/_utilities.py"])).toEqual({
    mypy: [],
    pyright: [],
  });
});
