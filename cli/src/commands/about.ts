import { type About, describeSetup } from "@purlin/automation";
import { type Context, defineCommand, flag, jsonFlag, printableLine, stackFlag } from "../kit/index.js";
import { alignColumns } from "../kit/table.js";
import { workspaceFor } from "../kit/workspace.js";

function printAbout(about: About, context: Context): void {
  const { cliAbout, host, runtime, backend, currentStack: stack, plugins = [], dependencies = [] } = about;
  const contents = stack && `resources: ${stack.resources.length}, pending operations: ${stack.pendingOps.length}`;
  const listed = (title: string, items: readonly { name: string; version: string }[]): string[][] => {
    return items.map(({ name, version }, index) => [index === 0 ? title : "", `${name} ${version}`]);
  };
  const rows = [
    ["Purlin", `${cliAbout.version} (matches Pulumi ${cliAbout.pulumiVersion})`],
    ["Node", cliAbout.nodeVersion],
    ["Host", `${host.os} ${host.version} ${host.arch}`],
    ["Runtime", runtime?.language],
    ["Backend", backend && `${backend.url} (as ${backend.user})`],
    ["Stack", stack && `${stack.fullyQualifiedName} (${contents})`],
    ...listed("Plugins", plugins),
    ...listed("Packages", dependencies),
  ];
  const cells = rows.flatMap(([title = "", text]) => (text ? [[context.style.bold(title), printableLine(text)]] : []));
  context.print(alignColumns(cells).join("\n"));
  for (const error of about.errors) context.warn(error);
}

export const command = defineCommand({
  description: "It needs no passphrase and shows no secret.",
  examples: ["purlin about", "purlin about --json --stack prod"],
  flags: {
    stack: stackFlag,
    json: jsonFlag,
    transitive: flag.refused("Your package manager lists them, as with `npm ls --all`.", { short: "t" }),
  },
  async run({ flags }, context) {
    const about = await describeSetup(workspaceFor(context), flags.stack);
    if (flags.json) context.printJson(about);
    else printAbout(about, context);
  },
});
