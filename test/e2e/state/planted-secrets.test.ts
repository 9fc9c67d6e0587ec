import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratch } from "../../support/files.js";
import { ledgerProgram, ledgerProject, REFRESH, UP } from "../../support/ledger.js";
import { must, waitUntil } from "../../support/process.js";
import { purlinCommand } from "../../support/project.js";

const PLANTED = {
  config: "planted-in-config-7f3a",
  nested: "planted-in-a-map-91bc",
  rotated: "planted-by-rotation-55d0",
  input: "planted-as-input-e204",
  output: "planted-by-provider-0c6e",
  quoted: 'planted "in" an\nerror-aa17',
  passphrase: "planted-passphrase-3b8d",
};

/** The program gets its own secrets from the environment, so that its source holds none. */
const program = (more: string) => `
  const config = new pulumi.Config();
  const password = config.requireSecret("password");
  const fromEnv = (name) => pulumi.secret(process.env[name]);
  const value = { password, db: config.requireSecretObject("db"), url: pulumi.interpolate\`db://\${fromEnv("INPUT")}\` };
  const held = entry("held", { value, hold: true }, { dependsOn: entry("first", { value }) });
  password.apply((text) => console.log("logging " + text));
  exports.all = held;
  exports.token = held.token;
  ${more}`;

function filesUnder(folder: string): string[] {
  const entries = readdirSync(folder, { withFileTypes: true });
  const files = entries.filter((entry) => entry.isFile()).map(({ name }) => join(folder, name));
  const folders = entries.filter((entry) => entry.isDirectory());
  return [...files, ...folders.flatMap(({ name }) => filesUnder(join(folder, name)))];
}

test("no planted secret is in any file, log, event, plan, report or argument list", async () => {
  const temporary = scratch();
  const env = {
    INPUT: PLANTED.input,
    QUOTED: PLANTED.quoted,
    LEDGER_TOKEN: PLANTED.output,
    PULUMI_CONFIG_PASSPHRASE: PLANTED.passphrase,
    TMPDIR: temporary,
  };
  const app = ledgerProject(program(`entry("turned", { value: "plain-at-first" });`), { env });
  const seen: [place: string, text: string][] = [];
  const readFiles = () => {
    for (const file of [app.dir, app.backend, app.home, temporary].flatMap(filesUnder)) {
      seen.push([file, readFileSync(file, "utf8")]);
    }
  };
  const show = async (...args: string[]) => {
    const { output } = await app.must(...args);
    seen.push([args.join(" "), output]);
    return output;
  };
  const setSecret = (input: string, ...key: string[]) =>
    must([...purlinCommand, "config", "set", "--secret", ...key], { cwd: app.dir, env: app.env, input });

  await show("stack", "init", "dev");
  await setSecret(PLANTED.config, "password");
  await setSecret(PLANTED.nested, "--path", "db.password");
  const loud = ["--diff", "--debug", "--show-config", "--show-sames"];
  const reports = (name: string) => [
    "--report",
    `${name}.md`,
    "--report",
    `${name}.html`,
    "--event-log",
    `${name}.log`,
  ];
  await show("preview", ...loud, ...reports("preview"), "--save-plan", "plan.json");

  const running = app.start(...UP, ...loud, "--event-log", "up.log", "--plan", "plan.json");
  await waitUntil("the held create", () => app.cloud().includes("held-1") || running.child.exitCode !== null);
  if (process.platform === "linux") seen.push(["argument lists", app.commandLines().join("\n")]);
  readFiles();
  app.release();
  const { code, output } = await running.done;
  expect(code, output).toBe(0);
  seen.push(["up", output]);

  await setSecret(PLANTED.rotated, "password");
  app.write(ledgerProgram(program(`entry("turned", { value: password });`)));
  const changes = (await show("preview", "--diff", ...reports("change"))) + (await show("preview", "--json"));
  expect(changes).not.toContain("plain-at-first");
  app.write(ledgerProgram(program(`entry("bad", { value: [password, fromEnv("QUOTED")], fail: true });`)));
  const failed = await app.run(...UP, ...loud, "--event-log", "failed.log");
  expect(failed.output).toMatch(/refused .*\[secret\]/);
  seen.push(["the failed up", failed.output]);
  await show(...REFRESH, "--json");
  for (const command of ["config --json", "stack output --json", "stack export", "stack history --json"]) {
    await show(...command.split(" "));
  }
  readFiles();

  expect(seen.some(([place]) => place.includes("/journals/"))).toBe(true);
  expect((await app.outputs()).token).toBe(PLANTED.output);
  const forms = Object.values(PLANTED).flatMap((secret) => [secret.slice(-10), Buffer.from(secret).toString("base64")]);
  const leaks = seen.flatMap(([place, text]) =>
    forms.filter((form) => text.includes(form)).map((form) => `${form} in ${place}`),
  );
  expect(leaks).toEqual([]);
});
