// Every way in against every way out, with a different secret for each way in.
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { inspect } from "node:util";
import { expect, test } from "vitest";
import { flagName, globalFlags, loadCommand, resolveCommand, rootCommand, runHere } from "../../support/built-cli.js";
import { repoRoot } from "../../support/files.js";
import { PLANTED, plantedProject, secretOf, WAYS_IN } from "./support/ways-in.js";
import { COMMANDS_LEFT_OUT, FLAGS_LEFT_OUT, WAYS_OUT } from "./support/ways-out.js";

function filesUnder(folder: string): string[] {
  const entries = readdirSync(folder, { withFileTypes: true }).filter(({ name }) => name !== "node_modules");
  const files = entries.filter((entry) => entry.isFile()).map(({ name }) => join(folder, name));
  const folders = entries.filter((entry) => entry.isDirectory());
  return [...files, ...folders.flatMap(({ name }) => filesUnder(join(folder, name)))];
}

/** No escape changes the planted text, so it is found in JSON too. In base64 it may start at any of three bytes. */
function formsOf(planted: string): string[] {
  const inBase64 = [0, 1, 2].map((skipped) => btoa(planted.slice(skipped)).slice(0, -4));
  return [planted, ...inBase64];
}

/** Pulumi's format keeps an ID in the clear, under this key alone. */
function withoutStoredIds(text: string): string {
  return /"ciphertext": ?"v1:/.test(text) ? text.replaceAll(/"id": ?"box-[^"]*"/g, "") : text;
}

function leaksIn(place: string, text: string): string[] {
  const searched = withoutStoredIds(text);
  const leaked = Object.keys(PLANTED).filter((name) => formsOf(PLANTED[name]).some((form) => searched.includes(form)));
  return leaked.map((name) => `${name} in ${place}`);
}

const { LocalWorkspace } = createRequire(join(repoRoot, "package.json"))("purlin/automation");

/** The Automation API's results, errors, callbacks and events. Its `outputs` and history are for showing secrets. */
async function throughAutomation(app, round: string, operation: string): Promise<string> {
  const options = { pulumiHome: app.home, envVars: { ...app.env, ROUND: round } };
  const stack = await LocalWorkspace.selectStack({ stackName: "dev", workDir: app.dir }, options);
  const seen = [];
  const note = (item) => void seen.push(item);
  const flags = { diff: true, debug: true, showSecrets: false, onEvent: note, onOutput: note, onError: note };
  await stack[operation](flags).then(({ outputs = {}, ...result }) => {
    note([result, Object.values<any>(outputs).filter(({ secret }) => !secret)]);
  }, note);
  return inspect(seen, { depth: null, maxArrayLength: null, maxStringLength: null });
}

const AUTOMATED = [
  ["provider fails", "up", /CommandError[^]*refused .*\[secret\].* for its size/],
  ["second", "up", /\[secret\][^]*result: 'succeeded'/],
] as const;

test("no planted secret is in any output or file", async () => {
  const app = plantedProject();
  const leaks = new Set<string>();
  const filesSeen = new Set<string>();
  async function run(args: string[], { round = "first", fails = false, ...terminal } = {}) {
    const { code, output } = await runHere(args, { ...terminal, cwd: app.dir, env: { ...app.env, ROUND: round } });
    expect(code !== 0, `${args.join(" ")}\n${output}`).toBe(fails);
    return output;
  }
  function search(line: string, output: string) {
    for (const leak of leaksIn(`the output of ${line}`, output)) leaks.add(leak);
    for (const file of app.folders.flatMap(filesUnder)) {
      filesSeen.add(file);
      for (const leak of leaksIn(file, readFileSync(file, "utf8"))) leaks.add(leak);
    }
  }

  await run(["stack", "init", "other"]);
  search("the other stack's update", await run(["up", "--yes", "--skip-preview"]));
  await run(["stack", "init", "dev"]);
  for (const [name, { config }] of Object.entries(WAYS_IN)) {
    if (config) search("config set", await run(["config", "set", "--secret", ...config(secretOf(name))]));
  }

  for (const way of WAYS_OUT) {
    const output = await run(way.line.split(" "), way);
    search(way.line, output);
    if (way.shows) expect(output, way.line).toMatch(way.shows);
    // Here, since a later update would delete what the table goes on to import.
    for (const [round, operation, shows] of way.round === "program fails" ? AUTOMATED : []) {
      const seen = await throughAutomation(app, round, operation);
      search(`the Automation API's ${operation}`, seen);
      expect(seen).toMatch(shows);
    }
    if (way.line !== "stack output") continue;
    // The search finds each secret where it is, so its silence elsewhere means something.
    const revealed = leaksIn("sight", await run(["stack", "output", "--show-secrets"]));
    const exported = Object.keys(WAYS_IN).filter((name) => WAYS_IN[name].code);
    expect(revealed).toEqual(exported.map((name) => `${name} in sight`));
  }
  expect([...leaks]).toEqual([]);
  expect([...filesSeen].filter((file) => file.includes("/journals/"))).not.toEqual([]);
});

function isRefused(flag): boolean {
  try {
    flag.read(["true"], "");
    return false;
  } catch (error) {
    return error.code === "cli/unsupported-flag";
  }
}

/** Commands that run the engine share one display, so a flag of theirs is tried on one of them. */
function familyOf({ commandLine, command }): string {
  return command.flags?.showSames ? "operations" : commandLine;
}

test("the table has every command, and every flag that could show a secret", async () => {
  const tried = new Set<string>();
  for (const { line } of WAYS_OUT) {
    const { loaded } = await resolveCommand(rootCommand, line.split(" "));
    tried.add(loaded.commandLine);
    for (const flag of line.match(/--[\w-]+/g) ?? []) tried.add(`${familyOf(loaded)} ${flag}`).add(flag);
  }
  const excused = new Set([...Object.values(COMMANDS_LEFT_OUT), ...Object.values(FLAGS_LEFT_OUT)].flat());
  const flagsOf = (flags = {}) =>
    Object.keys(flags)
      .filter((key) => !isRefused(flags[key]))
      .map((key): string => flagName(key));

  const missing = flagsOf(globalFlags).filter((flag) => !tried.has(`--${flag}`) && !excused.has(flag));
  const commands = [await loadCommand(rootCommand)];
  for (const loaded of commands) {
    for (const entry of loaded.subcommands) commands.push(await loadCommand(entry, loaded));
    const name = loaded.commandLine.replace("purlin ", "");
    if (!loaded.command.run || excused.has(name)) continue;
    if (!tried.has(loaded.commandLine)) missing.push(name);
    for (const flag of flagsOf(loaded.command.flags)) {
      const isKnown =
        tried.has(`${familyOf(loaded)} --${flag}`) || excused.has(flag) || excused.has(`${name} --${flag}`);
      if (!isKnown) missing.push(`${name} --${flag}`);
    }
  }
  expect(missing, "Add these to test/e2e/state/support/ways-out.ts").toEqual([]);
});
