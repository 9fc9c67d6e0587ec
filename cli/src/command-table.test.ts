import { expect, test } from "vitest";
import { rootCommand } from "./command-table.js";
import { checkArguments, parseCommandLine } from "./dispatch/parse.js";
import { loadCommand, resolveCommand } from "./dispatch/resolve.js";
import { cli } from "./test-support/host.js";

async function allCommands() {
  const commands = [await loadCommand(rootCommand)];
  for (const parent of commands) {
    for (const entry of parent.subcommands) commands.push(await loadCommand(entry, parent));
  }
  return commands;
}

/** The words of an example's `purlin` command, as a shell would split them. */
function wordsOf(example) {
  const command = example.slice(example.indexOf("purlin ")).split(/ [|<>#]/)[0];
  const words = command.match(/(?:'[^']*'|"[^"]*"|\S)+/g).slice(1);
  return words.map((word) => word.replace(/'([^']*)'|"([^"]*)"/g, "$1$2"));
}

test("every command has help, and examples that parse", async () => {
  for (const { commandLine, command } of await allCommands()) {
    const help = await cli([...commandLine.split(" ").slice(1), "--help"]);
    expect(help.stdout, commandLine).toContain(`Examples:\n  ${command.examples[0]}`);
    for (const example of command.examples) {
      const { loaded, rest } = await resolveCommand(rootCommand, wordsOf(example));
      const { args, flags } = parseCommandLine(rest, loaded.flags, { commandLine: example, env: {} });
      if (!flags.help) checkArguments(args, loaded.command.args ?? "", example);
    }
  }
});

test("no command gives one short flag two meanings", async () => {
  for (const { commandLine, command } of await allCommands()) {
    const shorts = Object.values(command.flags ?? {}).flatMap(({ short }) => short ?? []);
    expect(shorts, commandLine).toEqual([...new Set(shorts)]);
  }
});

test.each([
  ["apply", "Did you mean `purlin up`?"],
  ["env ls", "needs Pulumi's hosted service"],
  ["up --yes --target a --exclude b", "cannot be used together"],
  ["refresh --yes --import-pending-creates i-1", "takes a URN and then an ID"],
  ["import shop:index:Shelf a --yes", "needs TYPE, NAME and ID"],
  ["new progam", 'Did you mean "program"?'],
])("`%s` is explained", async (line, words) => {
  expect(await cli(line.split(" "))).toMatchObject({ code: 1, stderr: expect.stringContaining(words) });
});

test("under the name pulumi, the version is the one that Purlin matches", async () => {
  expect((await cli(["version"], { programName: "pulumi" })).stdout).toBe("v3.280.0\n");
});

test.each([
  [["de"], ["destroy"]],
  [["stack", "ou"], ["output"]],
  [["up", "--skip-p"], ["--skip-preview"]],
  [["up", "--color", "n"], ["never"]],
  [["nonsense", ""], []],
])("completing %j", async (words, expected) => {
  const { stdout } = await cli(["__complete", "--", ...words]);
  expect(stdout.match(/^\S+/gm) ?? []).toEqual(expected);
});
