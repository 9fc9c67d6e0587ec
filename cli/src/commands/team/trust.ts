import { badFlagValue, requiredFlag } from "../../kit/flags.js";
import { defineCommand, flag, printableLine } from "../../kit/index.js";
import { listEntry, pairsText, removeEntry, roleFlag, stacksFlag, teamFor } from "./parts.js";

function parseClaim(text: string): [string, string] {
  const [, name, pattern] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
  if (name === undefined || pattern === undefined) throw badFlagValue("claim", text, "Write it as NAME=PATTERN.");
  return [name, pattern];
}

const add = defineCommand({
  description: "A job then runs `purlin login URL --oidc-token TOKEN`. In a pattern, * stands for any text.",
  flags: {
    issuer: flag.string("The issuer of the job's token", { value: "URL" }),
    audience: flag.string("The audience that the job asks its token for", { value: "TEXT" }),
    subject: flag.string("What the token's subject must match", { value: "PATTERN" }),
    claim: flag.list("What another claim must match", { value: "NAME=PATTERN" }),
    role: roleFlag,
    stacks: stacksFlag,
  },
  examples: [
    "purlin team trust add --issuer https://ci.example.com --audience purlin --subject 'repo:shop:*' --role deployer",
  ],
  async run({ flags }, context) {
    const { id } = await teamFor(context).addTrust({
      issuer: requiredFlag(flags.issuer, "issuer"),
      audience: requiredFlag(flags.audience, "audience"),
      subject: requiredFlag(flags.subject, "subject"),
      claims: Object.fromEntries(flags.claim.map(parseClaim)),
      role: requiredFlag(flags.role, "role"),
      stacks: flags.stacks,
    });
    context.print(`Those jobs can now log in with --oidc-token. ID: ${printableLine(id)}`);
  },
});

export const command = defineCommand({
  examples: ["purlin team trust ls"],
  subcommands: [
    { name: "add", summary: "Trust the OIDC tokens of some CI jobs", command: add },
    listEntry("trust", "trusts", (team) => team.listTrusts(), {
      ID: ({ id }) => id,
      ISSUER: ({ issuer }) => issuer,
      AUDIENCE: ({ audience }) => audience,
      SUBJECT: ({ subject }) => subject,
      CLAIMS: ({ claims }) => pairsText(claims),
      ROLE: ({ role }) => role,
      STACKS: ({ stacks }) => stacks,
    }),
    removeEntry("trust", "ID", (team, id) => team.removeTrust(id)),
  ],
});
