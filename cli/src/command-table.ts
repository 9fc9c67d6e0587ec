import type { CommandEntry } from "./kit/command.js";

const NEEDS_SERVICE = "It needs Pulumi's hosted service.";

/** Pulumi's commands that Purlin lacks, with what to do instead. */
const ABSENT_COMMANDS = {
  console: NEEDS_SERVICE,
  deployment: NEEDS_SERVICE,
  env: `${NEEDS_SERVICE} Keep settings and secrets with \`purlin config\`.`,
  org: NEEDS_SERVICE,
  policy: "Write a pack with purlin/policy, and pass its folder to --policy-pack.",
  convert: "To use a Terraform provider from TypeScript, run `purlin package add terraform-provider SOURCE`.",
  logs: "Read the logs with your cloud's own tools.",
};

// A command's file is loaded only when it runs, so start-up does not grow with the CLI.
const commands: readonly CommandEntry[] = [
  {
    name: "new",
    suggestFor: ["init", "create"],
    summary: "Start a project from a template",
    command: () => import("./commands/new.js"),
  },
  {
    name: "install",
    summary: "Install a project's packages, SDKs and plugins",
    command: () => import("./commands/install.js"),
  },
  {
    name: "preview",
    suggestFor: ["plan", "diff", "build"],
    aliases: ["pre"],
    summary: "Show what an update would change",
    command: () => import("./commands/preview.js"),
  },
  {
    name: "up",
    suggestFor: ["apply", "deploy", "push"],
    aliases: ["update"],
    summary: "Create or update the stack's resources",
    command: () => import("./commands/up.js"),
  },
  {
    name: "refresh",
    summary: "Read the resources and record what has drifted",
    command: () => import("./commands/refresh.js"),
  },
  {
    name: "destroy",
    suggestFor: ["delete", "remove", "rm", "kill", "stop"],
    aliases: ["down", "dn"],
    summary: "Delete the stack's resources",
    command: () => import("./commands/destroy.js"),
  },
  {
    name: "import",
    summary: "Adopt existing resources and print their code",
    command: () => import("./commands/import.js"),
  },
  {
    name: "watch",
    suggestFor: ["dev"],
    summary: "Update the stack whenever a file changes",
    command: () => import("./commands/watch.js"),
  },
  { name: "cancel", summary: "Stop the stack's running update", command: () => import("./commands/cancel.js") },
  {
    name: "stack",
    suggestFor: ["output", "outputs", "history", "workspace"],
    summary: "Manage stacks and read their outputs",
    command: () => import("./commands/stack.js"),
    subcommands: [
      {
        name: "history",
        aliases: ["hist"],
        summary: "Show the stack's past updates",
        command: () => import("./commands/stack-history.js"),
      },
      {
        name: "restore",
        summary: "Bring back the state of an earlier update",
        command: () => import("./commands/stack-restore.js"),
      },
      {
        name: "change-secrets-provider",
        summary: "Move config and state to a new key",
        command: () => import("./commands/stack-change-secrets-provider.js"),
      },
    ],
  },
  { name: "config", summary: "Manage the stack's configuration", command: () => import("./commands/config.js") },
  {
    name: "state",
    summary: "Edit the stack's state",
    command: () => import("./commands/state.js"),
    subcommands: [
      {
        name: "repair",
        summary: "Mend order and dangling references",
        command: () => import("./commands/state-repair.js"),
      },
    ],
  },
  { name: "package", summary: "Generate, add and publish SDKs", command: () => import("./commands/package.js") },
  { name: "schema", summary: "Check and compare package schemas", command: () => import("./commands/schema.js") },
  { name: "plugin", summary: "Manage provider plugins", command: () => import("./commands/plugin.js") },
  { name: "serve", summary: "Run the server for teams", command: () => import("./commands/serve.js") },
  { name: "login", summary: "Choose where state is stored", command: () => import("./commands/login.js") },
  { name: "logout", summary: "Forget the chosen backend", command: () => import("./commands/logout.js") },
  {
    name: "team",
    summary: "Manage a Purlin server's tokens, members, grants and policies",
    command: () => import("./commands/team.js"),
  },
  { name: "whoami", summary: "Show the current user and backend", command: () => import("./commands/whoami.js") },
  {
    name: "about",
    summary: "Show versions and settings, for a bug report",
    command: () => import("./commands/about.js"),
  },
  { name: "version", summary: "Print the version", command: () => import("./commands/version.js") },
  {
    name: "completion",
    aliases: ["gen-completion"],
    summary: "Print a shell completion script",
    command: () => import("./commands/completion.js"),
  },
  {
    name: "__complete",
    hidden: true,
    summary: "List what a word could become",
    command: () => import("./commands/complete.js"),
  },
];

export const rootCommand: CommandEntry = {
  name: "purlin",
  summary: "Infrastructure as code in TypeScript, compatible with Pulumi",
  command: {
    examples: ["purlin new program", "purlin up", "purlin up --help"],
    subcommands: commands,
    absent: ABSENT_COMMANDS,
  },
};
