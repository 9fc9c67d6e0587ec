import { randomBytes, randomInt } from "node:crypto";
import type * as Api from "@purlin/sdk-nodejs/provider/hosting";
import { UserError } from "../error-codes.js";
import type { Surroundings } from "./surroundings.js";

interface Inputs {
  length: number;
  special: boolean;
  keepers?: Record<string, string>;
}

interface Outputs {
  result: string;
}

const ALPHANUMERIC_CLASSES = ["abcdefghijklmnopqrstuvwxyz", "ABCDEFGHIJKLMNOPQRSTUVWXYZ", "0123456789"];
const SPECIAL_CLASS = "!#%*+-.:=?@^_~";
const SHORTEST = 4;
const LONGEST = 4096;
const IMPORT_PREFIX = "env:";

/** Draws again until every class occurs, which keeps all such passwords equally likely. */
function generate({ length, special }: Inputs): string {
  const classes = special ? [...ALPHANUMERIC_CLASSES, SPECIAL_CLASS] : ALPHANUMERIC_CLASSES;
  const alphabet = classes.join("");
  for (;;) {
    const drawn = Array.from({ length }, () => alphabet.charAt(randomInt(alphabet.length)));
    if (classes.every((members) => drawn.some((character) => members.includes(character)))) return drawn.join("");
  }
}

function newId(): string {
  return randomBytes(8).toString("hex");
}

export class PasswordResource implements Api.ResourceDefinition<Inputs, Outputs> {
  constructor(private readonly env: Surroundings["env"]) {}

  check({ inputs: { length } }: Api.CheckRequest<Inputs>): Api.Checked<Inputs> {
    if (length >= SHORTEST && length <= LONGEST) return {};
    return { failures: [{ property: "length", reason: `length must be from ${SHORTEST} to ${LONGEST}.` }] };
  }

  create({ inputs }: Api.CreateRequest<Inputs>): Api.Created<Outputs> {
    return { id: newId(), outputs: { result: generate(inputs) } };
  }

  /** An ID is shown and saved in the clear, so an import names a variable that holds the password. */
  read({ id, previous }: Api.ReadRequest<Inputs, Outputs>): Api.Found<Inputs, Outputs> {
    if (previous?.outputs.result !== undefined) return { outputs: { result: previous.outputs.result } };
    const result = id.startsWith(IMPORT_PREFIX) ? this.env[id.slice(IMPORT_PREFIX.length)] : undefined;
    if (!result) {
      throw new UserError("The ID does not name an environment variable that is set.", {
        code: "system/bad-password-id",
        fix: `Put the password in a variable, and import it as ${IMPORT_PREFIX}NAME.`,
      });
    }
    return { inputs: { length: result.length, special: /[^a-zA-Z0-9]/.test(result) }, outputs: { result } };
  }
}
