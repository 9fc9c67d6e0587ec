import { isUserError } from "@purlin/support";

/** Ends this process as the plugin that it started has ended, or says why that could not start. */
export function exitAs(exitCode: Promise<number>): void {
  exitCode.then(
    (code) => process.exit(code),
    (error: unknown) => {
      console.error(isUserError(error) ? error.message : error);
      process.exit(1);
    },
  );
}
