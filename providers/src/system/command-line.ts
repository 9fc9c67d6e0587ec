// Any user of the machine can read a process's arguments, so a secret script travels in the environment.
import { basename } from "node:path";

export interface CommandLine {
  readonly words: readonly string[];
  readonly env?: Readonly<Record<string, string>>;
}

const VARIABLE = "PURLIN_COMMAND";
const SHELL_LOADER = `eval "unset ${VARIABLE}; $${VARIABLE}"`;

/** Code that takes the script out of the environment and runs it, by the program and its last flag. */
const LOADERS: readonly { program: RegExp; flag: RegExp; code: string }[] = [
  { program: /^(ba|da|a|k|z)?sh$/, flag: /^-[a-z]*c[a-z]*$/, code: SHELL_LOADER },
  { program: /^python[\d.]*$/, flag: /^-[A-Za-z]*c$/, code: `exec(__import__("os").environ.pop("${VARIABLE}"))` },
  {
    program: /^node(js)?$/,
    flag: /^(-e|-p|--eval|--print)$/,
    code: `eval([process.env.${VARIABLE}, delete process.env.${VARIABLE}][0])`,
  },
  { program: /^perl$/, flag: /^-[eE]$/, code: `eval delete $ENV{${VARIABLE}}; die $@ if $@` },
];

function loaderFor(interpreter: readonly string[]): string | undefined {
  // Other wrappers, such as sudo and ssh, do not pass the environment on.
  const [program = ""] = interpreter.map((word) => basename(word, ".exe")).filter((name) => name !== "env");
  return LOADERS.find((loader) => loader.program.test(program) && loader.flag.test(interpreter.at(-1)!))?.code;
}

export function canHideScript(interpreter: readonly string[] | undefined): boolean {
  return interpreter ? loaderFor(interpreter) !== undefined : process.platform !== "win32";
}

export function commandLine(script: string, isSecret: boolean, interpreter?: readonly string[]): CommandLine {
  const env = { [VARIABLE]: script };
  if (interpreter) {
    const loader = isSecret ? loaderFor(interpreter) : undefined;
    return loader ? { words: [...interpreter, loader], env } : { words: [...interpreter, script] };
  }
  return process.platform === "win32"
    ? { words: ["cmd", "/C", script] }
    : { words: ["/bin/sh", "-c", SHELL_LOADER], env };
}
