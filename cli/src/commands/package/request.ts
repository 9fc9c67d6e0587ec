// What the `package` and `schema` commands share.
import type { SchemaRequest } from "@purlin/packaging";
import { flag } from "../../kit/index.js";
import type { Context } from "../../kit/context.js";

export const SOURCE_HELP =
  "SOURCE is a schema file (JSON or YAML, plain or gzipped), a provider's binary or folder, a plugin as " +
  "NAME[@VERSION], or `terraform-provider`. Any further arguments are the provider's parameters.";

export const referenceFlag = flag.list("The schema of a package that this one refers to", { value: "SOURCE" });

export const generateFlags = {
  version: flag.string("The package's version, in place of the schema's", { value: "VERSION" }),
  runtime: flag.choice(["purlin", "@pulumi/pulumi"], "The SDK that the package depends on"),
  reference: referenceFlag,
  format: flag.boolean("Format the code with prettier"),
  overlay: flag.string("Hand-written TypeScript to compile into the package", { value: "DIR" }),
  docs: flag.string("A Terraform provider's docs, to take descriptions from", { value: "DIR" }),
};

export const onlyFlag = flag.commaList("Only these modules, resources and functions, and what they refer to", {
  value: "NAME,...",
});

export function schemaRequest([source, ...args]: readonly string[], context: Context): SchemaRequest {
  return { source: source!, args, dir: context.cwd, env: context.env, log: (message) => context.notice(message) };
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
