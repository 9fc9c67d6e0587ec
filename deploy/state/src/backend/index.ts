export { parseDeployment } from "../checkpoint/stack-state.js";
export { redactUrl } from "../clients/url.js";
export { resolveBackendUrl } from "./credentials.js";
export { describeRun } from "./describe-run.js";
export type * from "./model.js";
export { openBackend } from "./open.js";
