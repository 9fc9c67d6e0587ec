import { userErrorClass, type UserError as AnyUserError } from "@purlin/support";

/** The code of every error and warning of this workspace, with what it means. */
export const ERROR_CODES = {
  "dynamic/not-found": "The program no longer has the provider of a dynamic resource.",
  "dynamic/stored-code": "What is stored with a dynamic resource cannot be used.",
  "plugin/crashed": "A plugin ended or stopped answering during a call.",
  "program/build": "The program does not compile.",
  "program/language-plugin": "The plugin of the program's language failed.",
  "program/manifest": "A package.json cannot be read.",
  "program/missing-export": "An ES module imports a name that the other module does not export.",
  "program/mixed-exports": "The program has both a default export and named ones.",
  "program/module-not-found": "An import leads nowhere.",
  "program/not-found": "The program's entry file does not exist.",
  "program/other-purlin": "The command and the project have versions of Purlin that cannot work together.",
  "program/require-async": "require() was used on a file with a top-level await.",
  "program/runtime-option": "A runtime option in the project file is not valid.",
  "program/stale-output": "A compiled file ran whose source has changed.",
  "program/still-running": "An inline program returned while its work went on.",
  "program/stray-resource": "A resource was declared outside any inline program.",
  "program/syntax": "A file of the program has a syntax error.",
  "program/tool-failed": "A tool of the program's language failed.",
  "program/tool-missing": "A tool of the program's language is not installed.",
  "program/tsconfig": "A tsconfig.json cannot be read, or has a setting that cannot be honoured.",
  "program/two-entries": "Two files could be the program.",
  "program/type-check-failed": "The type checker could not run.",
  "program/type-error": "The program has type errors.",
  "program/unknown-runtime": "There is no host for the project's runtime.",
} as const;

export type ErrorCode = keyof typeof ERROR_CODES;
export type UserError = AnyUserError;
export const UserError = userErrorClass<ErrorCode>();
