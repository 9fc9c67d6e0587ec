import { printableText, type Style } from "@purlin/display";
import { howToReportBugs, isUserError, messageOf, packageVersion } from "@purlin/support";

/** A full disk or a missing permission is no bug of ours, and Node's message names the path. */
function isSystemError(error: unknown): boolean {
  return error instanceof Error && "syscall" in error;
}

/** Pulumi's exit codes, by the code of our error. */
const EXIT_CODES: Readonly<Record<string, number>> = {
  "cli/not-interactive": 2,
  "stack/not-found": 6,
  "stack/not-selected": 6,
  "stack/changed": 7,
  "cli/cancelled": 8,
};

export function exitCodeFor(error: unknown): number {
  return (isUserError(error) && EXIT_CODES[error.code]) || 1;
}

function stackOf(error: unknown): string {
  return (error instanceof Error && error.stack) || messageOf(error);
}

/** The text for standard error when a command throws. */
export function describeError(error: unknown, style: Style, verbose: boolean): string {
  const label = style.red("error:");
  if (isUserError(error) || isSystemError(error)) {
    const { cause } = error as Error;
    const detail = verbose && cause !== undefined ? `\nCaused by: ${stackOf(cause)}` : "";
    const code = verbose && isUserError(error) ? `\nCode: ${error.code}` : "";
    return `${label} ${printableText(messageOf(error) + code + detail)}\n`;
  }
  const report = `This is a bug in Purlin ${packageVersion()}. ${howToReportBugs()}`;
  return `${label} ${printableText(`${messageOf(error)}\n${report}\n${stackOf(error)}`)}\n`;
}
