import { parseConfigJson, setConfig, type ConfigAssignment } from "@purlin/automation";
import { UserError } from "../../error-codes.js";
import { defineCommand, flag } from "../../kit/index.js";
import { stackFor } from "../../kit/workspace.js";
import { configFlags, pathFlag } from "./flags.js";

/** An `=` inside the quotes of a path is part of the key. */
const PAIR = /^((?:\["(?:\\"|[^"])*"\]|[^=])+?)=(.*)$/s;

function parsePair(pair: string, secret: boolean, path: boolean): ConfigAssignment {
  const [, key, value] = PAIR.exec(pair) ?? [];
  if (key !== undefined && value !== undefined) return { key, value, secret, path };
  const name = secret ? "--secret" : "--plaintext";
  // The text is not repeated, since it may be the secret.
  throw new UserError(`A value of ${name} has no key and =.`, {
    code: "cli/bad-flag-value",
    fix: `Write it as ${name} KEY=VALUE.`,
  });
}

export const command = defineCommand({
  description: "Either all of the values are saved, or none.",
  flags: {
    ...configFlags,
    path: pathFlag,
    plaintext: flag.list("A value to store as it is", { value: "KEY=VALUE" }),
    secret: flag.list("A value to encrypt", { value: "KEY=VALUE" }),
    json: flag.string("Values as `config --json` prints them", { value: "JSON" }),
  },
  examples: ["purlin config set-all --plaintext size=large --secret token=abc"],
  async run({ flags }, context) {
    const pairs = [
      ...flags.plaintext.map((pair) => parsePair(pair, false, flags.path)),
      ...flags.secret.map((pair) => parsePair(pair, true, flags.path)),
    ];
    if (flags.json !== undefined && (pairs.length > 0 || flags.path)) {
      throw new UserError("--json cannot be used with --plaintext, --secret or --path.", { code: "cli/bad-arguments" });
    }
    await setConfig(await stackFor(context, flags), flags.json === undefined ? pairs : parseConfigJson(flags.json));
  },
});
