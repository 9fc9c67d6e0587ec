// Opens the backend that a stack moves to.
import { absoluteBackendUrl, isServiceUrl, type Backend } from "@purlin/state";
import { errorCode } from "@purlin/support";
import { UserError } from "../error-codes.js";
import { Workspace, type StackSession } from "../workspace/index.js";

/** `PULUMI_ACCESS_TOKEN` is for one service. Between two, the destination needs a login. */
export async function destinationOf({ workspace }: StackSession, to: string): Promise<Workspace> {
  const { context, env } = workspace;
  if (!to) throw new UserError("The URL of the destination is empty.", { code: "stack/cannot-migrate" });
  const token = isServiceUrl((await workspace.backend()).url) ? undefined : env.PULUMI_ACCESS_TOKEN;
  const url = absoluteBackendUrl(to, context);
  return new Workspace({ ...context, env: { ...env, PULUMI_BACKEND_URL: url, PULUMI_ACCESS_TOKEN: token } });
}

/** The usual advice, to log in, would also leave the backend that the stack is in. */
export async function backendAtDestination(destination: Workspace, source: StackSession): Promise<Backend> {
  try {
    return await destination.backend();
  } catch (cause) {
    const { PULUMI_BACKEND_URL: url, PULUMI_ACCESS_TOKEN: token } = destination.env;
    if (errorCode(cause) !== "backend/not-logged-in" || token) throw cause;
    const { displayUrl } = await source.workspace.backend();
    const logIn = `\`purlin login ${url}\`, then \`purlin login ${displayUrl}\` to come back`;
    const fix = isServiceUrl(displayUrl)
      ? `Run ${logIn}.`
      : `Set PULUMI_ACCESS_TOKEN to a token for it. Or run ${logIn}.`;
    throw new UserError(`You are not logged in to the destination, ${url}.`, {
      code: "backend/not-logged-in",
      fix,
      cause,
    });
  }
}
