import { addPackage, type AddedPackage, type SavedOptions } from "@purlin/packaging/added";
import { portableRelative } from "@purlin/support";
import { type Context, defineCommand, flag, printableText } from "../../kit/index.js";
import { generateFlags, onlyFlag, schemaRequest, SOURCE_HELP } from "./request.js";

const MOST_LISTED = 20;
const MEMBER_POINTER = /^\/(resources|functions)\/[^/]+$/;

function asFlags({ references = [], only, format, ...texts }: SavedOptions): string {
  const words = [
    ...Object.entries(texts).map(([name, value]) => `--${name} ${value}`),
    ...references.map((source) => `--reference ${source}`),
    ...(only ? [`--only ${only.join(",")}`] : []),
    ...(format ? ["--format"] : []),
  ];
  return words.join(" ");
}

function printList(context: Context, heading: string, lines: readonly string[]): void {
  if (lines.length === 0) return;
  context.print(`${heading}:`);
  for (const line of lines.slice(0, MOST_LISTED)) context.print(`  ${printableText(line)}`);
  if (lines.length > MOST_LISTED) context.print(`  And ${lines.length - MOST_LISTED} more.`);
}

function printUpgrade(context: Context, { changes }: NonNullable<AddedPackage["upgrade"]>): void {
  const members = changes.filter(({ kind, pointer }) => /added|removed/.test(kind) && MEMBER_POINTER.test(pointer));
  const named = (kind: string): string[] => {
    return members
      .filter((change) => change.kind === kind)
      .map(({ message }) => message.replace(/^The | was \w+\.$/g, ""));
  };
  printList(context, "Added", named("added"));
  printList(context, "Removed", named("removed"));
  const listed = new Set(members);
  const breaking = changes.filter((change) => change.bump === "major" && !listed.has(change));
  printList(
    context,
    "Other breaking changes",
    breaking.map(({ message }) => message),
  );
}

export const command = defineCommand({
  description:
    "Generates an SDK into sdks/NAME of a project, a component or a provider, records it, and links it into " +
    `the project. Run it again to upgrade: earlier flags are kept. ${SOURCE_HELP}`,
  args: "SOURCE [PARAMETER...]",
  flags: {
    ...generateFlags,
    only: onlyFlag,
    name: flag.string("The name to import it by, in place of the schema's", { value: "NAME" }),
    extension: flag.string("Parameters of a package that extends the provider, separated by spaces", {
      value: "WORDS",
    }),
    workspace: flag.boolean("Add it at the workspace's root, where all its projects share it"),
    reset: flag.boolean("Forget the flags that it was added with before"),
    force: flag.boolean("Replace a dependency or an added package that has its name", { short: "f" }),
  },
  examples: [
    "purlin package add ./schema.json",
    "purlin package add random@4.18.0",
    "purlin package add terraform-provider hashicorp/random 3.7.2 --name @terraform/random",
  ],
  async run({ args, flags }, context) {
    const words = [...args, ...(flags.extension?.match(/\S+/g) ?? [])];
    const added = await addPackage({ ...schemaRequest(words, context), ...flags, references: flags.reference });
    const { name, version, upgrade } = added;
    const folder = portableRelative(context.cwd, added.folder);
    const formerly = upgrade?.from && upgrade.from !== version ? `, in place of ${upgrade.from}` : "";
    context.print(`Added ${name}${version ? ` ${version}` : ""} in ${folder}${formerly}. Import it with:`);
    context.print(`  ${added.importLine}`);
    if (upgrade) printUpgrade(context, upgrade);
    const kept = asFlags(added.kept);
    if (kept) context.print(printableText(`Its earlier flags are kept: ${kept}. To forget them, pass --reset.`));
    if (added.missing.length > 0) context.warn(`It depends on ${added.missing.join(", ")}. Run \`purlin install\`.`);
  },
});
