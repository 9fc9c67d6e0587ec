import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { lockTimeoutFlag } from "../kit/duration.js";
import { defineCommand, flag, stackFlag, yesFlag } from "../kit/index.js";
import { cli } from "../test-support/host.js";

function rootWith(run) {
  const flags = {
    stack: stackFlag,
    yes: yesFlag,
    lockTimeout: lockTimeoutFlag,
    parallel: flag.integer("How many", { short: "p" }),
    target: flag.list("Which"),
    neo: flag.refused("Do without."),
  };
  const set = {
    name: "set",
    aliases: ["put"],
    summary: "Set",
    command: defineCommand({ args: "KEY [VALUE]", flags, examples: ["x"], run }),
  };
  const config = { name: "config", summary: "Config", command: { examples: ["x"], subcommands: [set] } };
  return { name: "purlin", summary: "Root", command: { examples: ["x"], subcommands: [config] } };
}

const echo = rootWith((invocation, context) => context.printJson(invocation));

describe("command lines are read as Pulumi reads them", () => {
  test.each([
    ["config set a -s dev", { flags: { stack: "dev", yes: false }, args: ["a"] }],
    ["-s dev --non-interactive config put a", { flags: { stack: "dev", nonInteractive: true }, args: ["a"] }],
    ["config --stack=dev set a -yp4", { flags: { stack: "dev", yes: true, parallel: 4 } }],
    ["config set a --yes=false -v=3 --neo=false", { flags: { yes: false, verbose: 3 } }],
    ["config set a --target x,y --target z", { flags: { target: ["x,y", "z"] } }],
    ["config set a --lock-timeout 1m30s", { flags: { lockTimeout: 90_000 } }],
    ["config set a -- -5", { args: ["a", "-5"] }],
    ["config set set config", { args: ["set", "config"] }],
  ])("%s", async (line, expected) => {
    expect(JSON.parse((await cli(line.split(" "), { root: echo })).stdout)).toMatchObject(expected);
  });

  test("PULUMI_OPTION_ variables give defaults", async () => {
    const env = { PULUMI_OPTION_YES: "1", PULUMI_OPTION_STACK: "prod" };
    const { stdout } = await cli(["config", "set", "a", "-s", "dev"], { root: echo, env });
    expect(JSON.parse(stdout).flags).toMatchObject({ yes: true, stack: "dev" });
  });
});

test.each([
  ["confg", "Did you mean `purlin config`?"],
  ["config ste", "Did you mean `purlin config set`?"],
  ["config set a --traget x", "Did you mean --target?"],
  ["config set a -5", "Put -- before"],
  ["config set a --stack", "--stack needs a value"],
  ["config set a -p many", "whole number"],
  ["config set a --lock-timeout soon", "such as 30s"],
  ["config set a --color nevr", 'Did you mean "never"?'],
  ["config set a --neo", "Purlin does not support --neo.\nDo without."],
  ["config set a -C /no/such/folder", "There is no folder"],
  ["config set", "needs KEY"],
  ["config set a b c", "at most 2 arguments"],
  ["--stack dev", "has no flag --stack"],
])("`%s` is explained", async (line, words) => {
  const result = await cli(line.split(" "), { root: echo });
  expect(result).toMatchObject({ code: 1, stdout: "", stderr: expect.stringContaining(words) });
  expect(result.stderr).not.toContain("    at ");
});

test("anything but a user's mistake is reported as our bug", async () => {
  const root = rootWith(() => JSON.parse("{"));
  const { stderr } = await cli(["config", "set", "a"], { root });
  const guide = /This is a bug in Purlin .* follow (.+)/.exec(stderr)![1];
  expect(readFileSync(guide, "utf8")).toContain("# Reporting a bug");
});

describe("confirmation", () => {
  const root = rootWith(({ flags, args }, context) => context.confirm("Sure?", { yes: flags.yes, typed: args[1] }));
  test.each([
    ["yes at a terminal", [], { typed: "y\r" }, 0],
    ["a bare Enter", [], { typed: "\r" }, 1],
    ["Ctrl-C", [], { typed: "\x03" }, 1],
    ["the end of input", [], { typed: "" }, 1],
    ["the name, where it is asked for", ["prod"], { typed: "prod\r" }, 0],
    ["yes, where a name is asked for", ["prod"], { typed: "yes\r" }, 1],
    ["no terminal", [], {}, 2],
    ["a terminal in CI", [], { typed: "y\r", env: { CI: "true" } }, 2],
    ["--yes with no terminal", ["--yes"], {}, 0],
  ])("%s", async (_name, more, options, code) => {
    expect((await cli(["config", "set", "a", ...more], { root, ...options })).code).toBe(code);
  });
});

test("a secret is not echoed", async () => {
  const root = rootWith(async (_invocation, context) => context.print(await context.promptSecret("Key", {})));
  expect(await cli(["config", "set", "a"], { root, typed: "hunter2\r" })).toEqual({
    code: 0,
    stdout: "hunter2\n",
    stderr: "Key: \n",
  });
});

test.each([
  ["a terminal", [], { typed: "" }, true],
  ["NO_COLOR", [], { typed: "", env: { NO_COLOR: "1" } }, false],
  ["a pipe", [], {}, false],
  ["a pipe with --color always", ["--color", "always"], {}, true],
])("colour on %s", async (_name, argv, options, isColoured) => {
  expect((await cli(argv, { root: echo, ...options })).stdout.includes("\x1b[")).toBe(isColoured);
});
