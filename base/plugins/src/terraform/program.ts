// Whether a file could be a provider at all.
import { open } from "node:fs/promises";
import { errorCode } from "@purlin/support";
import { UserError } from "../error-codes.js";

/** ELF, a script, Windows, and Mach-O in its thin and universal forms. */
const PROGRAM_SIGNATURES = ["7f454c46", "2321", "4d5a", "cffaedfe", "cefaedfe", "cafebabe"];

export function notAProvider(file: string, why: string): UserError {
  return new UserError(`${file} is not a Terraform provider: ${why}`, {
    code: "terraform/not-a-provider",
    fix: "Give a provider's program, built for this machine, or a registry source such as hashicorp/random.",
  });
}

/** The system would hand any other executable file to the shell. */
export async function checkIsProgram(file: string): Promise<void> {
  let start: string;
  try {
    const handle = await open(file);
    const { buffer } = await handle.read(Buffer.alloc(4), 0, 4, 0).finally(() => handle.close());
    start = buffer.toString("hex");
  } catch (error) {
    throw notAProvider(file, `it cannot be read (${errorCode(error)}).`);
  }
  if (PROGRAM_SIGNATURES.some((signature) => start.startsWith(signature))) return;
  throw notAProvider(file, start.startsWith("504b") ? "it is a zip archive. Unpack it first." : "it is not a program.");
}
