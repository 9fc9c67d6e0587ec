// A real OpenID Connect provider on loopback, which signs in whoever the test names.
import { once } from "node:events";
import { createServer } from "node:http";
import { exportJWK, generateKeyPair, SignJWT } from "jose";
import Provider from "oidc-provider";

export const CLIENT = { id: "purlin", secret: "secret of the client: 100%" };

export async function startIdentityProvider(redirectUri: string) {
  const http = createServer();
  await once(http.listen(0, "127.0.0.1"), "listening");
  const issuer = `http://127.0.0.1:${http.address().port}`;
  const { privateKey } = await generateKeyPair("RS256", { extractable: true });
  let person;
  const provider = new Provider(issuer, {
    clients: [{ client_id: CLIENT.id, client_secret: CLIENT.secret, redirect_uris: [redirectUri] }],
    jwks: { keys: [{ ...(await exportJWK(privateKey)), kid: "one" }] },
    cookies: { keys: ["key of the provider's cookies"] },
    claims: { email: ["email", "email_verified"], profile: ["groups"] },
    features: { devInteractions: { enabled: false } },
    ttl: { AccessToken: 600, Grant: 600, IdToken: 600, Interaction: 600, Session: 600 },
    findAccount: (_context, accountId) => ({ accountId, claims: () => person }),
  });

  async function approve(request, response) {
    const grant = new provider.Grant({ accountId: person.sub, clientId: CLIENT.id });
    grant.addOIDCScope("openid email profile");
    const result = { login: { accountId: person.sub }, consent: { grantId: await grant.save() } };
    await provider.interactionFinished(request, response, result);
  }

  const serve = provider.callback();
  http.on("request", (request, response) => {
    void (request.url.startsWith("/interaction/") ? approve : serve)(request, response);
  });
  return {
    issuer,
    /** The claims of whoever signs in next. */
    setPerson: (claims) => void (person = claims),
    /** As a CI platform gives its jobs. `isForged` signs it with a key that the provider does not have. */
    async jobToken(claims, isForged = false) {
      const key = isForged ? (await generateKeyPair("RS256")).privateKey : privateKey;
      const payload = { iss: issuer, exp: Math.floor(Date.now() / 1000) + 600, ...claims };
      return new SignJWT(payload).setProtectedHeader({ alg: "RS256", kid: "one" }).sign(key);
    },
    close() {
      http.closeAllConnections();
      http.close();
    },
  };
}
