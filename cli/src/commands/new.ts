import { relative, resolve } from "node:path";
import { initStack } from "@purlin/automation";
import { findTemplate, linkRuntime, scaffold, suggestName, TEMPLATES, type Template } from "@purlin/packaging/scaffold";
import { errorCode } from "@purlin/support";
import { UserError } from "../error-codes.js";
import { type Context, defineCommand, flag, type FlagValues, printableText } from "../kit/index.js";
import { workspaceFor } from "../kit/workspace.js";
import { configFlags } from "../operation/flags.js";
import { saveConfigFlags } from "../operation/open-stack.js";

const NO_SERVICE = "Only the bundled templates are available. `purlin new --list-templates` shows them.";

const newFlags = {
  name: flag.string("The name; by default the folder's", { short: "n", value: "NAME" }),
  description: flag.string("What it is for", { short: "d", value: "TEXT" }),
  language: flag.string("A program's language: nodejs (the default), python or go", { value: "NAME" }),
  dir: flag.string("The folder to write to; by default this one", { value: "DIR" }),
  stack: flag.string("The first stack of a program; by default dev", { short: "s", value: "NAME" }),
  secretsProvider: flag.string("The secrets provider of that stack", { value: "URL" }),
  config: configFlags.config,
  configPath: configFlags.configPath,
  generateOnly: flag.boolean("Only write the files: link no package and create no stack", { short: "g" }),
  force: flag.boolean("Replace files that are in the way, and keep each as FILE.bak", { short: "f" }),
  yes: flag.boolean("Take the defaults without asking", { short: "y" }),
  listTemplates: flag.boolean("List the templates", { short: "l" }),
  offline: flag.boolean("Use no network, as this command never does", { short: "o", hidden: true }),
  ai: flag.refused(NO_SERVICE, { value: "PROMPT" }),
  templateMode: flag.refused(NO_SERVICE, { short: "t" }),
  runtimeOptions: flag.refused("Add them to `runtime` in Pulumi.yaml afterwards.", { value: "OPTIONS" }),
  remoteStackConfig: flag.refused("It needs Pulumi's hosted service."),
};

type NewFlags = FlagValues<typeof newFlags>;

/** Every question has a default, which a script gets without being asked. */
async function answer(question: string, fallback: string, flags: NewFlags, context: Context): Promise<string> {
  if (flags.yes || !context.interactive) return fallback;
  return (await context.prompt(question, { default: fallback, otherwise: "Pass --yes." })).trim();
}

async function createFirstStack(name: string, flags: NewFlags, context: Context): Promise<void> {
  const workspace = workspaceFor(context);
  const session = await initStack(workspace, name, { secretsProvider: flags.secretsProvider }).catch(
    (error: unknown) => {
      if (errorCode(error) !== "stack/exists") throw error;
      // Selecting it would let this new program delete the resources of another project with the same name.
      throw new UserError(`The files are written, but a project of this name already has a stack "${name}".`, {
        code: "stack/exists",
        fix: "Change `name` in Pulumi.yaml, then run `purlin stack init`.",
      });
    },
  );
  await saveConfigFlags(session, flags);
  context.print(`Created the stack ${name}.`);
}

function shellWord(text: string): string {
  return /^[\w./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

function nextSteps(template: Template, dir: string, flags: NewFlags, context: Context): string {
  const path = relative(context.cwd, dir);
  const enter = path ? [`cd ${shellWord(path)}`] : [];
  if (!template.isProject) {
    const use = `To use it, run this in a project: purlin package add ${shellWord(dir)}`;
    return `Next: ${[...enter, "npm install"].join(" && ")}\n${use}`;
  }
  const install = flags.generateOnly || template.language ? ["purlin install"] : [];
  const setUp = [...install, ...(flags.generateOnly ? ["purlin stack init dev"] : [])];
  return `Next: ${[...enter, ...setUp, "purlin up"].join(" && ")}`;
}

export const command = defineCommand({
  description: "The templates are program (the default), component and provider. A program gets its first stack too.",
  args: "[TEMPLATE]",
  examples: ["purlin new program --dir website", "purlin new provider --name tickets --yes"],
  flags: newFlags,
  async run({ args, flags }, context) {
    if (flags.listTemplates) {
      const rows = TEMPLATES.map(({ name, description }) => [name, description]);
      return context.printTable(["NAME", "DESCRIPTION"], rows);
    }
    const template = findTemplate(args[0] ?? "program", flags.language);
    const getsStack = template.isProject && !flags.generateOnly;
    if (!getsStack && (flags.stack || flags.secretsProvider || flags.config.length > 0)) {
      throw new UserError("--stack, --config and --secrets-provider need a stack, and none is created.", {
        code: "cli/conflicting-flags",
        fix: "Use them with the program template, without --generate-only.",
      });
    }
    const dir = resolve(context.cwd, flags.dir ?? ".");
    const name = flags.name ?? (await answer("Name", suggestName(template, dir), flags, context));
    const stack = getsStack ? (flags.stack ?? (await answer("Stack", "dev", flags, context))) : undefined;
    const { description, force } = flags;
    const notice = (message: string): void => context.notice(message);
    const files = await scaffold({ template, dir, name, description, force, notice });
    if (!flags.generateOnly && !template.language) linkRuntime(dir);
    context.print(`Created the ${template.name} ${name}: ${files.join(", ")}.`);
    if (stack !== undefined) await createFirstStack(stack, flags, { ...context, cwd: dir });
    context.print(`\n${printableText(nextSteps(template, dir, flags, context))}`);
  },
});
