import { describePackage } from "@purlin/packaging";
import { defineCommand, flag, printableText } from "../../kit/index.js";
import { generateFlags, onlyFlag, schemaRequest, SOURCE_HELP } from "./request.js";

const { reference, docs } = generateFlags;

/** The provider's own parameters come before the member. Those of `terraform-provider` are a source and a version. */
function endsWithMember([source, ...rest]: readonly string[]): boolean {
  if (!/^terraform-provider(@|$)/.test(source!)) return rest.length > 0;
  return rest.length > 2 || (rest.length === 2 && !/^(v?\d|[<>=~^!])/.test(rest[1]!));
}

export const command = defineCommand({
  description:
    "Lists a package's members, or shows one with its inputs, outputs and examples. MEMBER is the name or the token " +
    `of a resource, a function or a type, and comes after any parameters. ${SOURCE_HELP} ` +
    "It may also be the name of an installed package.",
  args: "SOURCE [PARAMETER...] [MEMBER]",
  flags: {
    all: flag.boolean("List the members: the last argument is a parameter of the provider"),
    reference,
    docs,
    only: onlyFlag,
  },
  examples: [
    "purlin package info random@4.18.0",
    "purlin package info schema.json s3.Bucket",
    "purlin package info terraform-provider hashicorp/random 3.7.2 Password",
  ],
  async run({ args, flags }, context) {
    const hasMember = !flags.all && endsWithMember(args);
    const request = schemaRequest(hasMember ? args.slice(0, -1) : args, context);
    const member = hasMember ? args.at(-1) : undefined;
    const text = await describePackage({ ...request, ...flags, references: flags.reference }, member);
    context.print(printableText(text.trimEnd()));
  },
});
