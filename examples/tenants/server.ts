// An HTTP service that gives each tenant a stack of its own: a folder, a password and a settings file.
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { interpolate } from "purlin";
import { ConcurrentUpdateError, LocalWorkspace, Stack, StackNotFoundError, type PulumiFn } from "purlin/automation";
import * as system from "purlin/system";

type Reply = [status: number, body: unknown];

function tenantProgram(tenant: string): PulumiFn {
  return async () => {
    const home = new system.Directory("home", { path: `tenant-${tenant}` });
    const password = new system.Password("password", { length: 24 });
    const settings = new system.File("settings", {
      path: interpolate`${home.path}/settings.env`,
      content: interpolate`TENANT=${tenant}\nPASSWORD=${password.result}\n`,
    });
    return { settings: settings.path };
  };
}

async function route(workspace: LocalWorkspace, { method, url = "" }: IncomingMessage): Promise<Reply> {
  if (method === "GET" && url === "/tenants") return [200, (await workspace.listStacks()).map(({ name }) => name)];
  const tenant = /^\/tenants\/([a-z0-9-]{1,40})$/.exec(url)?.[1];
  if (tenant && method === "PUT") {
    const stack = await Stack.createOrSelect(tenant, workspace);
    const { outputs, summary } = await stack.up({ program: tenantProgram(tenant) });
    return [200, { settings: outputs.settings?.value, changes: summary.resourceChanges }];
  }
  if (tenant && method === "DELETE") {
    const stack = await Stack.select(tenant, workspace);
    const { summary } = await stack.destroy({ remove: true });
    return [200, { changes: summary.resourceChanges }];
  }
  return [404, { error: "Use GET /tenants, or PUT or DELETE /tenants/NAME." }];
}

function failure(error: unknown): Reply {
  if (error instanceof StackNotFoundError) return [404, { error: "There is no such tenant." }];
  if (error instanceof ConcurrentUpdateError) return [409, { error: "The tenant is being changed. Try again." }];
  console.error(error);
  return [500, { error: "The change failed." }];
}

async function main(): Promise<void> {
  const workspace = await LocalWorkspace.create({ workDir: process.cwd() });
  const server = createServer(async (request, response) => {
    const [status, body] = await route(workspace, request).catch(failure);
    response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
  });
  server.listen(Number(process.env.PORT ?? 8080), "127.0.0.1", () => {
    console.log(`Listening on http://127.0.0.1:${(server.address() as AddressInfo).port}`);
  });
}

void main();
