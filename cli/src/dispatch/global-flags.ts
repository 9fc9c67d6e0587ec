import { flag, type FlagValues } from "../kit/flags.js";

const NO_TRACING = "To profile Purlin, set NODE_OPTIONS=--cpu-prof.";

export const globalFlags = {
  cwd: flag.string("Run as if started in this folder", { short: "C", value: "DIR" }),
  color: flag.choice(["auto", "always", "never", "raw"], "When to use colour", { value: "auto|always|never" }),
  nonInteractive: flag.boolean("Never prompt, and print plain lines"),
  fullyQualifyStackNames: flag.boolean("Show stacks as ORGANIZATION/PROJECT/STACK", { short: "Q" }),
  disableIntegrityChecking: flag.boolean("Load a state even if it is not valid"),
  help: flag.boolean("Show help", { short: "h" }),
  // These three ask for what is always so: no emoji to turn off, and debug messages on the display.
  emoji: flag.boolean("Allow emoji, of which Purlin prints none", { short: "e", hidden: true }),
  logtostderr: flag.boolean("Log to the terminal, as Purlin always does", { hidden: true }),
  logflow: flag.boolean("Show plugins' logs, as Purlin always does", { hidden: true }),
  verbose: flag.integer("Above 0, show debug messages and the causes of errors", { short: "v" }),
  tracing: flag.refused(NO_TRACING, { value: "URL" }),
  tracingHeader: flag.refused(NO_TRACING, { value: "HEADER" }),
  otelTraces: flag.refused(NO_TRACING, { value: "URL" }),
  profiling: flag.refused(NO_TRACING, { value: "FILE" }),
  memprofilerate: flag.refused(NO_TRACING, { value: "N" }),
};

export type GlobalFlags = FlagValues<typeof globalFlags>;
