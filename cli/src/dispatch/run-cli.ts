import type { CommandEntry } from "../kit/command.js";
import { createContext, type Host, styleFor } from "./create-context.js";
import { describeError, exitCodeFor } from "./describe-error.js";
import type { GlobalFlags } from "./global-flags.js";
import { checkArguments, parseCommandLine } from "./parse.js";
import { resolveCommand } from "./resolve.js";

function withAliases(argv: readonly string[]): readonly string[] {
  if (argv[0] === "help") return [...argv.slice(1), "--help"];
  if (argv[0] === "--version") return argv.with(0, "version");
  return argv;
}

/** Runs one command line and gives its exit code. It never throws. */
export async function runCli(root: CommandEntry, argv: readonly string[], host: Host): Promise<number> {
  let globals: GlobalFlags | undefined;
  try {
    const { loaded, rest } = await resolveCommand(root, withAliases(argv));
    const { command, commandLine } = loaded;
    const invocation = parseCommandLine(rest, loaded.flags, { commandLine, env: host.env });
    globals = invocation.flags;
    const context = createContext(host, globals);
    if (globals.help || command.run === undefined) {
      (await import("./help.js")).printHelp(loaded, context);
      return 0;
    }
    checkArguments(invocation.args, command.args ?? "", commandLine);
    return (await command.run({ ...invocation, root }, context)) ?? 0;
  } catch (error) {
    const style = styleFor(host.stderr, host.env, globals?.color);
    host.stderr.write(describeError(error, style, (globals?.verbose ?? 0) > 0));
    return exitCodeFor(error);
  }
}
