// The console signs a person in, and sends their browser back to a port of this machine with a token.
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { hostname } from "node:os";
import { UserError } from "../error-codes.js";

const PATIENCE_MINUTES = 10;

/** `visit` gets the address of the page that the person must open. */
export async function signInWithBrowser(consoleUrl: string, visit: (url: string) => void): Promise<string> {
  const nonce = randomBytes(32).toString("hex");
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const query = new URLSearchParams({
    cliSessionPort: String((server.address() as AddressInfo).port),
    cliSessionNonce: nonce,
    cliSessionDescription: `purlin login on ${hostname()}`,
  });
  let timer: NodeJS.Timeout | undefined;
  try {
    return await new Promise<string>((resolve, reject) => {
      const problem = `Nobody signed in within ${PATIENCE_MINUTES} minutes.`;
      const giveUp = (): void => reject(new UserError(problem, { code: "backend/not-logged-in" }));
      timer = setTimeout(giveUp, PATIENCE_MINUTES * 60_000);
      server.on("request", (request, response) => {
        const given = new URLSearchParams(request.url?.split("?")[1]);
        const token = given.get("nonce") === nonce && given.get("accessToken");
        if (!token) return void response.writeHead(400).end();
        // The redirect takes the token out of the address bar.
        response.writeHead(303, { location: `${consoleUrl}/welcome/cli`, "referrer-policy": "no-referrer" });
        response.end(() => resolve(token));
      });
      visit(`${consoleUrl}/cli-login?${query.toString()}`);
    });
  } finally {
    clearTimeout(timer);
    server.close();
    server.closeAllConnections();
  }
}
