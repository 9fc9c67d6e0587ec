// The flags that operations share, in groups that each command picks from.
import { lockTimeoutFlag } from "../kit/duration.js";
import { flag, type FlagValues, stackFlag, yesFlag } from "../kit/flags.js";

const NO_SERVICE = "It needs Pulumi's hosted service.";
const RESOURCE = { value: "NAME|URN" };

export const commonFlags = {
  stack: stackFlag,
  configFile: flag.string("Use this file instead of Pulumi.STACK.yaml", { value: "FILE" }),
  message: flag.string("A note for the stack's history", { short: "m", value: "TEXT" }),
  parallel: flag.integer("The most resource operations at once", { short: "p" }),
  debug: flag.boolean("Show debug messages", { short: "d" }),
  diff: flag.boolean("Show the properties of each change"),
  urns: flag.boolean("Show URNs instead of names"),
  showConfig: flag.boolean("Show the stack's config"),
  showFullOutput: flag.boolean("Do not cut long values short"),
  showReads: flag.boolean("Show resources that are only read"),
  showReplacementSteps: flag.boolean("Show the create and the delete of each replacement"),
  showSames: flag.boolean("Show unchanged resources too"),
  showSecrets: flag.boolean("Show secrets in diffs and outputs"),
  suppressOutputs: flag.boolean("Do not show the stack's outputs"),
  suppressProgress: flag.boolean("Do not report on slow steps in plain output"),
  suppressPermalink: flag.boolean("Do not print the link to the run's page in a service's console"),
  skipPluginPreInstall: flag.boolean("Install plugins only when needed, as Purlin always does", { hidden: true }),
  execKind: flag.string("How the run was started, for the history", { hidden: true }),
  execAgent: flag.string("What started the run, for the history", { hidden: true }),
  neo: flag.refused(NO_SERVICE),
  neoTaskOnFailure: flag.refused(NO_SERVICE),
  copilot: flag.refused(NO_SERVICE),
  remote: flag.refused(NO_SERVICE),
  overrideEnv: flag.refused(NO_SERVICE, { value: "ENV" }),
};

export const reportingFlags = {
  json: flag.boolean("Print a preview as one JSON document, and an update as one event a line", { short: "j" }),
  output: flag.choice(["default", "json"], "With json, print only a summary"),
  report: flag.list("Write a report: FILE.md for a pull request, FILE.html for a page", { value: "FILE" }),
  eventLog: flag.string("Write events to this file, or to tcp://HOST:PORT", { hidden: true }),
};

export const configFlags = {
  config: flag.list("Set a config value first, and save it", { short: "c", value: "KEY=VALUE" }),
  configPath: flag.boolean("Read the keys of --config as paths"),
  skipConfigValidation: flag.refused("Mend the value, or its declaration in Pulumi.yaml."),
};

const targetFlags = {
  target: flag.list("Act on this resource only; * and ** are wildcards", { ...RESOURCE, short: "t" }),
  targetDependents: flag.boolean("Act on what depends on the targets too"),
  exclude: flag.list("Leave this resource alone; * and ** are wildcards", { ...RESOURCE, short: "x" }),
  excludeDependents: flag.boolean("Leave what depends on the excluded resources alone too"),
};

const programFlags = {
  runProgram: flag.optionalBoolean("Run the program in a refresh or destroy, for its hooks and providers"),
  client: flag.string("Use the language host at this address", { hidden: true }),
  attachDebugger: flag.refused("Set `nodeargs: --inspect-brk` under the runtime's options in Pulumi.yaml."),
  ignoreProtect: flag.refused("Run `purlin state unprotect URN` first."),
};

export const policyFlags = {
  policyPack: flag.fullCommaList("Check resources against the policy pack in this folder", { value: "DIR" }),
  policyPackConfig: flag.fullCommaList("A JSON config file for each --policy-pack, in order", { value: "FILE" }),
  showPolicyRemediations: flag.boolean("Show what each remediation changed"),
};

const replaceFlags = {
  replace: flag.list("Replace this resource; * and ** are wildcards", RESOURCE),
  targetReplace: flag.list("Replace this resource and act on no other", RESOURCE),
};

export const approvalFlags = {
  yes: yesFlag,
  skipPreview: flag.boolean("Go ahead with no preview and no question", { short: "f" }),
  lockTimeout: lockTimeoutFlag,
};

export const singleFlags = {
  refresh: flag.optionalBoolean("Refresh the state first", { short: "r" }),
  expectNoChanges: flag.boolean("Exit with code 7 if anything changes"),
  continueOnError: flag.optionalBoolean("After a failure, go on with what does not depend on it"),
  ignoreReaders: flag.boolean("Go ahead although other stacks read this one's outputs"),
  previewOnly: flag.boolean("Show the preview and stop"),
  secretsProvider: flag.string("The secrets provider of a stack that is created on the way", { value: "URL" }),
};

const groupFlags = {
  all: flag.boolean("Act on the --stack of every project in this folder and below, in the order of their references"),
  parallelStacks: flag.integer("With --all, the most stacks at once; 16 by default"),
};

export const stackWideFlags = {
  ...groupFlags,
  ...targetFlags,
  ...configFlags,
  ...programFlags,
  ...reportingFlags,
  ...commonFlags,
};

/** For `preview` and `up`. */
export const updateFlags = {
  acceptMoves: flag.optionalBoolean("Keep resources that were renamed or have a new parent, with no aliases"),
  ...replaceFlags,
  ...policyFlags,
  ...stackWideFlags,
  secretsProvider: singleFlags.secretsProvider,
};

/** A command has only some of them. */
export type OperationFlags = Partial<FlagValues<typeof updateFlags & typeof approvalFlags & typeof singleFlags>>;
