export { runDeployment } from "./deployment.js";
export type {
  DefaultPlugin,
  DeploymentConfig,
  DeploymentOptions,
  DeploymentResult,
  ImportSpec,
  OutputSink,
  Preview,
  ProgramContext,
  ProgramOutcome,
  ProgramRunner,
} from "./options.js";
export type { Moves } from "./planner/moves.js";
export { UrnPatterns } from "./planner/selection.js";
export { parsePlan, serializePlan, withMoves } from "./plans/format.js";
export type { Plan, RecordedMove } from "./plans/format.js";
export { HeadStart } from "./run/head-start.js";
export { Tracer } from "./secrets/tracer.js";
export type { PolicyGate, PolicyLauncher, PolicyRemediation, PolicyResource } from "./policy-gate.js";
