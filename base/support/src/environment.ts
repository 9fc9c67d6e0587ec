import { homedir } from "node:os";
import { join, resolve } from "node:path";

export type Env = Readonly<Record<string, string | undefined>>;

/** What the state layer is told of the world outside it. */
export interface StateContext {
  readonly env: Env;
  /** The folder that relative paths in variables and backend URLs start from. */
  readonly cwd: string;
  /** Tells the user something that is not an error, such as a cleared lock. */
  readonly notice?: (message: string) => void;
  /** Asks without echo. Left out where nobody can answer. */
  readonly promptSecret?: (question: string) => Promise<string>;
}

export function userHome(env: Env): string {
  return env.HOME || env.USERPROFILE || homedir();
}

export function pulumiHome({ env, cwd }: StateContext): string {
  return env.PULUMI_HOME ? resolve(cwd, env.PULUMI_HOME) : join(userHome(env), ".pulumi");
}

export function isTruthy(text: string | null | undefined): boolean {
  return text === "1" || text?.toLowerCase() === "true";
}

/** A switch of self-managed backends, which Pulumi reads under a new name and an old one. */
export function backendSwitch(env: Env, name: string, oldName = `PULUMI_SELF_MANAGED_STATE_${name}`): boolean {
  return isTruthy(env[`PULUMI_DIY_BACKEND_${name}`] ?? env[oldName]);
}

/** `purlin watch` names a file in this variable, where a Node.js program notes the files that it reads and writes. */
export const FILE_LOG_VARIABLE = "PURLIN_WATCH_FILE_LOG";
