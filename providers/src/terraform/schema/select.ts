// `--only` for a provider whose members are all in one module.
import { didYouMean } from "@purlin/support";
import { UserError } from "../../error-codes.js";
import { tokenName, withoutPrefix, type PackageTokens, type Tokens } from "./tokens.js";

/** `s3`, `s3_bucket` and `aws_s3_bucket` each choose every name that starts with those words. `S3Bucket` chooses one. */
function chooses(choice: string, prefix: string, [token, name]: readonly [string, string]): boolean {
  if (choice === tokenName(token)) return true;
  return [name, withoutPrefix(name, prefix)].some((form) => `${form}_`.startsWith(`${choice}_`));
}

export function selectMembers(tokens: PackageTokens, only: readonly string[]): PackageTokens {
  const { prefix } = tokens;
  const members = [...tokens.resources, ...tokens.dataSources];
  for (const choice of only) {
    if (members.some((member) => chooses(choice, prefix, member))) continue;
    const names = members.flatMap(([token, name]) => [name, withoutPrefix(name, prefix), tokenName(token)]);
    throw new UserError(`--only names "${choice}", but the provider has no such resource or data source.`, {
      code: "terraform/unknown-member",
      fix: didYouMean(choice, names) ?? `Give Terraform's names or their first words, such as "${names[0] ?? prefix}".`,
    });
  }
  const keep = (all: Tokens): Tokens => {
    return new Map([...all].filter((member) => only.some((choice) => chooses(choice, prefix, member))));
  };
  return { prefix, resources: keep(tokens.resources), dataSources: keep(tokens.dataSources) };
}
