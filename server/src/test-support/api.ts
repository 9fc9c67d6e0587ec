// Calls the server as a client does, over HTTP.
import { SECRET_SIGNATURE, SIGNATURE_KEY } from "@purlin/protocol/values";

export const pathOf = (name: string) => `/api/stacks/organization/${name}`;
export const urnOf = (name: string, stack = "dev") => `urn:pulumi:${stack}::web::shop:index:Item::${name}`;
export const item = (name: string, fields = {}) => ({
  urn: urnOf(name),
  type: "shop:index:Item",
  custom: true,
  id: `id-${name}`,
  ...fields,
});
export const stateOf = (...resources) => ({ version: 3, deployment: { resources } });
export const secretMark = (fields) => ({ [SIGNATURE_KEY]: SECRET_SIGNATURE, ...fields });
export const toBase64 = (text: string) => Buffer.from(text).toString("base64");

/** A `token` with a space in it is the whole header. Stacks are named `PROJECT/STACK`. */
export function apiOf(url: string, token?: string) {
  async function send(method: string, path: string, body?: unknown, headers = {}) {
    const authorization = token && { authorization: token.includes(" ") ? token : `token ${token}` };
    const response = await fetch(url + path, {
      method,
      redirect: "manual",
      headers: { "content-type": "application/json", ...authorization, ...headers },
      body: Buffer.isBuffer(body) ? body : JSON.stringify(body),
    });
    const text = await response.text();
    const isJson = text && response.headers.get("content-type")?.includes("json");
    return { status: response.status, headers: response.headers, text, body: isJson ? JSON.parse(text) : undefined };
  }

  async function must(method: string, path: string, body?: unknown, headers = {}) {
    const answer = await send(method, path, body, headers);
    if (answer.status >= 400) throw new Error(`${method} ${path}: ${answer.status} ${answer.text}`);
    return answer.body;
  }

  async function startUpdate(stack: string, { kind = "update", request = {}, headers = {} } = {}) {
    const { updateID: id } = await must("POST", `${pathOf(stack)}/${kind}`, request);
    const path = `${pathOf(stack)}/${kind}/${id}`;
    const { token: lease, version } = await must("POST", path, { journalVersion: 1 }, headers);
    const leased = apiOf(url, `update-token ${lease}`);
    let sequence = 0;
    const journal = (...entries) =>
      leased.must("PATCH", `${path}/journalentries`, {
        entries: entries.map((it) => ({ sequenceID: ++sequence, ...it })),
      });
    return {
      id,
      path,
      lease,
      version,
      leased,
      journal,
      create: (resource) => journal({ kind: 1, operationID: sequence + 1, state: resource }),
      events: (...events) => leased.must("POST", `${path}/events/batch`, { events }),
      complete: (status = "succeeded") => leased.must("POST", `${path}/complete`, { status }),
    };
  }

  return {
    send,
    must,
    startUpdate,
    async createStack(name: string, state?: unknown) {
      const [project, stackName] = name.split("/");
      await must("POST", pathOf(project), { stackName, state });
    },
    async exported(stack: string) {
      return (await must("GET", `${pathOf(stack)}/export`)).deployment;
    },
    async encrypt(stack: string, text: string) {
      return (await must("POST", `${pathOf(stack)}/encrypt`, { plaintext: toBase64(text) })).ciphertext;
    },
    async decrypt(stack: string, ciphertext: string) {
      const { plaintext } = await must("POST", `${pathOf(stack)}/decrypt`, { ciphertext });
      return Buffer.from(plaintext, "base64").toString();
    },
    newToken: (role: string, fields = {}) => must("POST", "/api/team/tokens", { role, ...fields }),
    audit: async (query = "") => (await must("GET", `/api/team/audit?limit=1000&${query}`)).items,
  };
}

/** A route's path for the stack `web/dev`. */
export function fillIn(url: string, update: string) {
  const params = { org: "organization", project: "web", stack: "dev", kind: "update", update, id: update };
  return url.replace(/:(\w+)(\(.*\))?/g, (_whole, param) => params[param] ?? "1");
}
