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
export { parsePlan, serializePlan } from "./plans/format.js";
export type { Plan } from "./plans/format.js";
export { Tracer } from "./secrets/tracer.js";
export type { PolicyGate, PolicyLauncher, PolicyRemediation, PolicyResource } from "./policy-gate.js";
