// The pages that stand apart from the console's frame: signing in, logging a CLI in, and errors.
import { template } from "./templates.js";

const ERROR_TITLES: Readonly<Record<number, string>> = {
  400: "That did not work",
  401: "You are not signed in",
  403: "You may not do that",
  404: "Not found",
  429: "Too many tries",
};

export const signInPage = template<{ next: string; providerLink?: string; problem?: string }>("sign-in");

export const loggedInPage = template("logged-in");

export const cliLoginPage = template<{
  actor: string;
  csrf: string;
  cliSessionPort: string;
  cliSessionNonce: string;
  cliSessionDescription?: string;
}>("cli-login");

const error = template("error");

export function errorPage({ status, message }: { status: number; message: string }): string {
  const title = ERROR_TITLES[status] ?? (status < 500 ? ERROR_TITLES[400] : "The server has a problem");
  return error({ status, message, title, needsSignIn: status === 401 });
}
