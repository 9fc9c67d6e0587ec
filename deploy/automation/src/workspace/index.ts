export { StackSession } from "./stack-session.js";
export { Workspace, type OpenStackOptions } from "./workspace.js";
