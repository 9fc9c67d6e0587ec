import { isUtf8 } from "node:buffer";
import { setConfig, VALUE_TYPES } from "@purlin/automation";
import { SETTINGS_LIMITS } from "@purlin/support";
import { UserError } from "../../error-codes.js";
import { defineCommand, flag, type Context } from "../../kit/index.js";
import { stackFor } from "../../kit/workspace.js";
import { configFlags, pathFlag } from "./flags.js";

async function readValue(context: Context, { secret, raw }: { secret: boolean; raw: boolean }): Promise<string> {
  const options = { otherwise: "Pass the value as an argument, or on standard input." };
  if (context.stdinIsTerminal)
    return secret ? context.promptSecret("Value", options) : context.prompt("Value", options);
  const bytes = await context.readStdin(SETTINGS_LIMITS.megabytes);
  if (!isUtf8(bytes)) {
    const fix = "Encode it first, for example with base64.";
    throw new UserError("The value on standard input is not UTF-8 text.", { code: "config/invalid", fix });
  }
  return raw ? bytes.toString() : bytes.toString().replace(/\r?\n$/, "");
}

export const command = defineCommand({
  description: "With no VALUE, it is read from standard input or asked for. Put -- before one that starts with a dash.",
  args: "KEY [VALUE]",
  flags: {
    ...configFlags,
    path: pathFlag,
    secret: flag.boolean("Encrypt the value"),
    plaintext: flag.boolean("Store the value as it is, even if it looks like a secret"),
    type: flag.choice(VALUE_TYPES, "Store the value as this type"),
    raw: flag.boolean("Keep the final newline of standard input"),
  },
  examples: [
    "purlin config set aws:region eu-west-1",
    "purlin config set --secret password",
    "purlin config set --path 'ports[0]' 80",
    "purlin config set offset -- -5",
  ],
  async run({ args: [key = "", given], flags }, context) {
    const { secret, plaintext, type, path } = flags;
    if (secret && (plaintext || type)) {
      throw new UserError(`--secret cannot be used with ${type ? "--type" : "--plaintext"}.`, {
        code: "cli/bad-arguments",
      });
    }
    if (given === undefined && !path && key.includes("=")) {
      // What follows the sign may be a secret, so it is not quoted.
      throw new UserError("The key has an = in it, and no value follows.", {
        code: "cli/bad-arguments",
        fix: "Put a space between the key and the value.",
      });
    }
    const session = await stackFor(context, flags);
    const value = given ?? (await readValue(context, flags));
    const assignment = { key, value, path, type, secret: secret || plaintext ? secret : undefined };
    await setConfig(session, [assignment], { guardSecrets: true });
  },
});
