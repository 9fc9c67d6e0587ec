// The executable of a package whose provider is a binary. It runs the build for this machine.
import { spawn } from "node:child_process";
import { createRequire } from "node:module";
import { constants } from "node:os";
import { binaryName, HOST, platformPackage } from "./platforms.js";

export interface BinarySettings {
  readonly npmName: string;
  readonly provider: string;
}

function findBinary(script: string, { npmName, provider }: BinarySettings): string {
  const name = platformPackage(npmName, HOST);
  try {
    return createRequire(script).resolve(`${name}/${binaryName(provider, HOST)}`);
  } catch {
    console.error(
      `The plugin of ${npmName} is in the optional package ${name}, which is not installed. ` +
        "Install again without --omit=optional. If there is no such package, the provider does not run on this platform.",
    );
    process.exit(1);
  }
}

export function start(script: string, settings: BinarySettings): void {
  const child = spawn(findBinary(script, settings), process.argv.slice(2), { stdio: "inherit" });
  // Ctrl-C reaches the whole process group, so the binary has it already.
  process.on("SIGINT", () => {});
  for (const signal of ["SIGTERM", "SIGHUP"] as const) process.on(signal, () => child.kill(signal));
  child.on("exit", (code, signal) => process.exit(code ?? 128 + constants.signals[signal!]));
  child.on("error", (error) => {
    console.error(`The plugin of ${settings.npmName} could not be started: ${error.message}`);
    process.exit(1);
  });
}
