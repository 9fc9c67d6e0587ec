// Generated Go compiles, is as gofmt would write it, and sends what the schema says.
import { join } from "node:path";
import { bindSpec } from "@purlin/schema";
import fc from "fast-check";
import { expect, test } from "vitest";
import { goldenModel, goldenNames } from "../../../codegen/scripts/generate-golden.js";
import { docComment } from "../../../codegen/src/go/comments.js";
import { Description } from "../../../schema/src/index.js";
import { writeFiles } from "../../support/files.js";
import { sampleProgram } from "../../support/go-samples.js";
import { goModule, goProblems, inScratchModule, sentByGo, writeGoPackage } from "../../support/go.js";
import { randomModels } from "../../support/random-schemas.js";

const AWKWARD = {
  modules: "go main internal vendor type pulumi context args",
  members: "ZonePtr ZoneArray ZoneMap ZoneInput NewZone GetZone getZone String init doc a_test a_linux",
  properties: "id ID elementType isSecret elem defaults applyT outputState toZoneOutput $a _a ctx pulumi2 type nil a`b",
};

test("random schemas with awkward names and text compile, and so does the code that import prints", async () => {
  const dir = await goModule();
  for (const [index, { spec }] of randomModels("go", AWKWARD).entries()) {
    const go = { generateExtraInputTypes: index % 2 === 0, generateResourceContainerTypes: index % 3 === 0 };
    const model = bindSpec(inScratchModule({ ...spec, language: { go } }, `sdk${index}/gen`));
    writeGoPackage(join(dir, `sdk${index}`), model);
    writeFiles(dir, { [`program${index}/main.go`]: sampleProgram(model).code });
  }
  expect(await goProblems(dir)).toEqual([]);
});

test("the goldens compile", async () => {
  const dir = await goModule();
  for (const name of goldenNames) {
    const { spec, references } = await goldenModel(name);
    const moved = references.map((other) => bindSpec(inScratchModule(other.spec, `${other.name}/sdk`)));
    const model = bindSpec(inScratchModule({ version: "1.0.0", ...spec }, `${spec.name}/sdk`), { references: moved });
    writeGoPackage(join(dir, spec.name), model);
  }
  expect(await goProblems(dir)).toEqual([]);
});

test("gofmt leaves every doc comment as it is", async () => {
  const marks = [
    "\n",
    "\n\n",
    "  ",
    "\t",
    "- ",
    "1. ",
    "# ",
    "```\n",
    "```go\n",
    "A Title",
    "a",
    "{",
    "}",
    "''",
    "``",
    "\\",
  ];
  const links = ["[a]: https://example.test", "+build x", "go:build x", "\u00a0", "'s", "."];
  const text = fc
    .array(fc.constantFrom(...marks, ...links), { size: "medium" })
    .map((parts) => new Description(parts.join("")));
  const samples = fc.sample(
    fc.record({ description: text, deprecation: fc.option(text, { nil: undefined, freq: 2 }) }),
    { seed: 7, numRuns: 3000 },
  );
  const files = samples.map((sample, index) => [
    `c${index}.go`,
    `package comments\n\n${docComment(sample)}type T${index} int\n`,
  ]);
  expect(await goProblems(await goModule(Object.fromEntries(files)))).toEqual([]);
});

const text = { type: "string" };
const ref = (token: string) => ({ $ref: `#/types/shop:${token}` });

const SHOP = {
  name: "shop",
  version: "1.2.3",
  pluginDownloadURL: "https://plugins.example.test",
  config: { variables: { limit: { type: "integer", default: 3, defaultInfo: { environment: ["LIMIT"] } } } },
  provider: { inputProperties: { token: { ...text, secret: true } } },
  types: {
    "shop:index:Size": { ...text, enum: ["3xl", "<=", "", "a-b", "a_b"].map((value) => ({ value })) },
    "shop:index:Label": {
      type: "object",
      properties: { ink: { ...text, default: 'logs/*/"a"\\' }, crate: ref("cold:Crate") },
    },
    "shop:cold:Crate": { type: "object", properties: { size: ref("index:Size") } },
  },
  resources: {
    "shop:index:Shelf": {
      aliases: [{ type: "shop:index:Rack" }],
      properties: { key: { ...text, secret: true }, label: { ...ref("index:Label"), replaceOnChanges: true } },
      inputProperties: {
        default: { type: "boolean", default: false },
        "max-age": { type: "integer", default: 5 },
        "2fa.mode": { ...text, default: "" },
        ratio: { type: "number", default: 0, plain: true },
        kind: { ...text, const: "shelf" },
        zone: { ...text, defaultInfo: { environment: ["UNSET", "ZONE"] } },
        key: { ...text, secret: true, plain: true },
        label: ref("index:Label"),
        labels: { type: "array", items: ref("index:Label") },
      },
    },
  },
  functions: {
    "shop:index:delete": {
      inputs: { properties: { count: { type: "integer", default: 5 } } },
      outputs: { properties: { count: { type: "integer" } } },
    },
    "shop:index:echo": {
      inputs: { properties: { type: text }, required: ["type"] },
      multiArgumentInputs: ["type"],
      outputs: text,
    },
  },
};

const PROGRAM = `package main

import (
	"errors"

	"github.com/pulumi/pulumi/sdk/v3/go/pulumi"
	"scratch/shop"
	"scratch/shop/cold"
	"scratch/shop/config"
)

func program(ctx *pulumi.Context) error {
	_, providerErr := shop.NewProvider(ctx, "provider", &shop.ProviderArgs{Token: pulumi.String("hunter2")})
	_, bareErr := shop.NewShelf(ctx, "bare", nil)
	full, fullErr := shop.NewShelf(ctx, "full", &shop.ShelfArgs{
		MaxAge: pulumi.Int(0),
		Key:    pulumi.String(""),
		Label:  shop.LabelArgs{Crate: cold.CrateArgs{Size: shop.Size_3xl}},
		Labels: shop.LabelArray{shop.LabelArgs{}},
	})
	deleted, deleteErr := shop.Delete(ctx, nil)
	echoed, echoErr := shop.Echo(ctx, "plain")
	if err := errors.Join(providerErr, bareErr, fullErr, deleteErr, echoErr); err != nil {
		return err
	}
	_, err := shop.NewShelf(ctx, "results", &shop.ShelfArgs{
		MaxAge:    shop.DeleteOutput(ctx, shop.DeleteOutputArgs{Count: pulumi.Int(0)}).Count(),
		X2fa_mode: pulumi.Sprintf("%d %s %s %d", *deleted.Count, echoed, shop.EchoOutput(ctx, pulumi.String("later")), config.GetLimit(ctx)),
		Zone:      full.Label.Crate().Size().ToStringPtrOutput(),
	})
	return err
}
`;

test("a program sends exact names, defaults, secrets and options, also through modules that use each other", async () => {
  const dir = await goModule({ "program.go": PROGRAM });
  writeGoPackage(dir, bindSpec(inScratchModule(SHOP, "shop")));
  const calls = await sentByGo(dir, { ZONE: "north", LIMIT: "9" });
  const named = (wanted: string) => calls.find(({ name }) => name === wanted);
  const defaults = { default: false, "max-age": 5, "2fa.mode": "", ratio: 0, kind: "shelf", zone: "north" };
  expect(named("provider").inputs).toEqual({ token: { secret: "hunter2" } });
  expect(named("bare").inputs).toEqual(defaults);
  expect(named("bare")).toMatchObject({
    version: "1.2.3",
    server: SHOP.pluginDownloadURL,
    secretOutputs: ["key"],
    replaceOnChanges: ["label"],
  });
  expect(JSON.stringify(named("bare").aliases)).toContain("shop:index:Rack");
  const label = { ink: 'logs/*/"a"\\', crate: { size: "3xl" } };
  expect(named("full").inputs).toEqual({ ...defaults, "max-age": 0, key: { secret: "" }, label, labels: [{}] });
  expect(named("results").inputs).toEqual({ ...defaults, "max-age": 0, "2fa.mode": "5 plain later 9", zone: "3xl" });
});

const secret = { ...text, secret: true };
const LOGIN_FIELDS = {
  login: ref("index:Login"),
  logins: { type: "array", items: ref("index:Login") },
  byName: { type: "object", additionalProperties: ref("index:Login") },
  either: { oneOf: [text, ref("index:Login")] },
};

const VAULT = {
  name: "shop",
  version: "1.0.0",
  types: {
    "shop:index:Login": { type: "object", properties: { user: text, pass: secret } },
    "shop:index:Agent": {
      type: "object",
      properties: { token: { ...secret, defaultInfo: { environment: ["TOKEN"] } } },
    },
  },
  resources: {
    "shop:index:Safe": {
      inputProperties: { ...LOGIN_FIELDS, agent: ref("index:Agent"), note: text },
      properties: LOGIN_FIELDS,
      stateInputs: { properties: LOGIN_FIELDS },
      methods: { open: "shop:index:Safe/open" },
    },
  },
  functions: {
    "shop:index:echo": {
      inputs: { properties: { pin: text, user: text } },
      outputs: { properties: { pin: secret, user: text } },
    },
    "shop:index:Safe/open": {
      inputs: {
        properties: { __self__: { $ref: "#/resources/shop:index:Safe" }, pin: secret, login: ref("index:Login") },
      },
    },
  },
};

const VAULT_PROGRAM = `package main

import (
	"errors"

	"github.com/pulumi/pulumi/sdk/v3/go/pulumi"
	"scratch/shop"
)

func program(ctx *pulumi.Context) error {
	login, bare := shop.LoginArgs{Pass: pulumi.String("p")}, shop.LoginArgs{User: pulumi.String("u")}
	logins := shop.LoginArray{login, nil, bare.ToLoginOutput(), login.ToLoginOutput()}
	safe, knownErr := shop.NewSafe(ctx, "known", &shop.SafeArgs{
		Login:  &login,
		Logins: logins,
		ByName: shop.LoginMap{"a": &login},
		Either: pulumi.Map{"pass": pulumi.String("p")},
		Agent:  shop.AgentArgs{},
		Note:   shop.EchoOutput(ctx, shop.EchoOutputArgs{User: pulumi.String("u")}).User(),
	})
	_, laterErr := shop.NewSafe(ctx, "later", &shop.SafeArgs{
		Login:  shop.LoginPtr(&bare),
		Logins: shop.LoginArray{login}.ToLoginArrayOutput(),
		Either: pulumi.Any(map[string]any{"pass": "p"}),
		Agent:  shop.AgentPtr(nil),
		Note:   shop.EchoOutput(ctx, shop.EchoOutputArgs{Pin: pulumi.String("1")}).Pin(),
	})
	_, readErr := shop.GetSafe(ctx, "read", pulumi.ID("id"), &shop.SafeState{Login: login})
	openErr := safe.Open(ctx, &shop.SafeOpenArgs{Pin: pulumi.String("1"), Login: login})
	if login.Pass != pulumi.String("p") || logins[0] != login {
		return errors.New("the program's own values have changed")
	}
	return errors.Join(knownErr, laterErr, readErr, openErr)
}
`;

test("secrets are marked inside objects, in a method's arguments and in a function's result", async () => {
  const dir = await goModule({ "program.go": VAULT_PROGRAM });
  writeGoPackage(dir, bindSpec(inScratchModule(VAULT, "shop")));
  const calls = await sentByGo(dir, { TOKEN: "t" });
  const inputsOf = (wanted: string) => calls.find(({ name, token }) => (name ?? token) === wanted).inputs;
  const [login, whole] = [{ pass: { secret: "p" } }, { secret: { pass: "p" } }];
  expect(inputsOf("known")).toEqual({
    login,
    logins: [login, null, { user: "u" }, whole],
    byName: { a: login },
    either: login,
    agent: { secret: { token: "t" } },
    note: "u",
  });
  expect(inputsOf("later")).toEqual({
    login: { user: "u" },
    logins: { secret: [{ pass: "p" }] },
    either: whole,
    note: { secret: "1" },
  });
  expect(inputsOf("read")).toEqual({ login });
  expect(inputsOf("shop:index:Safe/open")).toEqual({ pin: { secret: "1" }, login });
});
