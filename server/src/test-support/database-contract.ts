// What the server must do on either database.
import { gzipSync } from "node:zlib";
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test, vi } from "vitest";
import { renewAllLocks, sweep } from "../operations/sweeper.js";
import { apiOf, item, pathOf, secretMark, stateOf, urnOf } from "./api.js";

const namesIn = (deployment) => (deployment.resources ?? []).map(({ urn }) => urn.split("::").at(-1));
const lockHeader = (id: string) => ({ "x-purlin-lock": id });

function passSeconds(seconds: number) {
  const now = Date.now();
  vi.useFakeTimers({ toFake: ["Date"], now: now + seconds * 1000, shouldAdvanceTime: true });
}

/** `start` gives the replicas of a server with no stacks: two, if the database allows it. */
export function describeDatabaseContract(name: string, start: () => Promise<any[]>) {
  describe(`the server on ${name}`, () => {
    let [servers, api, other, stack, path] = [[], undefined, undefined, "", ""] as any[];
    let stacks = 0;

    beforeAll(async () => {
      servers = await start();
      [api, other] = [servers[0], servers.at(-1)].map(({ localUrl, token }) => apiOf(localUrl, token));
    });
    beforeEach(async () => {
      stack = `web/s${++stacks}`;
      path = pathOf(stack);
      await api.createStack(stack);
    });
    afterEach(() => void vi.useRealTimers());
    afterAll(() => Promise.all(servers.map((server) => server.close())));

    test("lets one of several racing callers create a stack, and one update it", async () => {
      const racers = [api, other, api, other];
      const created = await Promise.all(racers.map((it) => it.send("POST", pathOf("race"), { stackName: "dev" })));
      expect(created.map(({ status }) => status).sort((a, b) => a - b)).toEqual([200, 409, 409, 409]);
      const started = await Promise.allSettled(racers.map((it) => it.startUpdate("race/dev")));
      expect(started.filter(({ status }) => status === "fulfilled")).toHaveLength(1);
      expect((await api.must("GET", pathOf("race/dev"))).version).toBe(1);
    });

    test("takes every repeated call as the first", async () => {
      const key = { "idempotency-key": "one" };
      const ids = await Promise.all([api, other].map((it) => it.must("POST", `${path}/update`, {}, key)));
      expect(ids[1]).toEqual(ids[0]);
      const update = `${path}/update/${ids[0].updateID}`;
      const [first, second] = [await api.must("POST", update, {}), await other.must("POST", update, {})];
      expect([second.token, second.version]).toEqual([first.token, 1]);
      const leased = apiOf(servers.at(-1).localUrl, `update-token ${first.token}`);
      const entries = [{ kind: 1, sequenceID: 1, operationID: 1, state: item("a") }];
      for (const _ of [1, 2]) await leased.must("PATCH", `${update}/journalentries`, { entries });
      for (const _ of [1, 2]) await leased.must("POST", `${update}/complete`, { status: "succeeded" });
      expect(namesIn(await api.exported(stack))).toEqual(["a"]);
      expect((await api.must("GET", `${path}/updates`)).updates).toMatchObject([{ version: 1, result: "succeeded" }]);
      for (const _ of [1, 2]) await api.must("POST", `${path}/rename`, { newName: "moved" }, key);
      for (const _ of [1, 2]) await api.must("DELETE", `${pathOf("web/moved")}?force=true`, undefined, key);
    });

    test("keeps the steps of a client that died, and refuses it once the stack has moved on", async () => {
      const dead = await api.startUpdate(stack);
      await dead.create(item("a"));
      await dead.journal({ kind: 0, operationID: 9, operation: { type: "creating", resource: item("b") } });
      await expect(other.startUpdate(stack)).rejects.toThrow(/409.*held by admin/);
      passSeconds(301);
      const next = await other.startUpdate(stack);
      const deployment = await api.exported(stack);
      expect([namesIn(deployment), deployment.pending_operations[0].resource.urn]).toEqual([["a"], urnOf("b")]);
      await expect(dead.create(item("c"))).rejects.toThrow(/lock-lost/);
      await expect(dead.complete("failed")).rejects.toThrow(/lock-lost/);
      await next.complete();
      const { updates } = await api.must("GET", `${path}/updates`);
      expect(updates.map(({ result }) => result)).toEqual(["succeeded", "failed"]);
    });

    test("lets a client go on after an outage longer than its lease, unless a sweep has ended its update", async () => {
      const update = await api.startUpdate(stack);
      const preview = await api.startUpdate(stack, { kind: "preview" });
      passSeconds(400);
      await update.create(item("a"));
      await sweep(servers[0].services);
      expect([(await api.must("GET", update.path)).status, (await api.must("GET", preview.path)).status]).toEqual([
        "running",
        "failed",
      ]);
      passSeconds(400);
      await renewAllLocks(servers[0].services);
      await expect(other.startUpdate(stack)).rejects.toThrow(/409/);
      passSeconds(400);
      await sweep(servers[0].services);
      expect((await api.must("GET", update.path)).status).toBe("failed");
      expect(namesIn((await api.must("GET", `${path}/export/1`)).deployment)).toEqual(["a"]);
    });

    test("gives a preview no version and no lock, and lets it save nothing", async () => {
      const preview = await api.startUpdate(stack, { request: { options: { dryRun: true } } });
      await expect(preview.create(item("a"))).rejects.toThrow(/400/);
      expect((await api.startUpdate(stack)).version).toBe(1);
    });

    test("refuses every other change while an update or a lock holds the stack", async () => {
      const attempts = async () => [
        await other.send("POST", `${path}/import`, stateOf()),
        await other.send("POST", `${path}/rename`, { newName: "taken" }),
        await other.send("DELETE", `${path}?force=true`),
        await other.send("PUT", `${path}/locks/second`, { operation: "up", seconds: 60 }),
      ];
      await api.must("PUT", `${path}/locks/first`, { operation: "up", seconds: 60 });
      const refused = { status: 409, body: { reason: "locked", lock: { id: "first", operation: "up" } } };
      expect(await attempts()).toMatchObject([refused, refused, refused, refused]);
      const update = await api.startUpdate(stack, { headers: lockHeader("first") });
      expect((await api.send("POST", `${path}/import`, stateOf(), lockHeader("first"))).status).toBe(409);
      await other.must("POST", `${update.path}/cancel`);
      expect(await api.must("POST", `${path}/locks/first/renew`)).toMatchObject({ stopRequestedBy: "admin" });
      await update.create(item("a"));
      await update.complete("failed");
      expect(await attempts()).toMatchObject([refused, refused, refused, refused]);
      await api.must("DELETE", `${path}/locks/first`);
      expect((await api.send("POST", `${path}/import`, stateOf(), lockHeader("first"))).body.reason).toBe("lock-lost");
    });

    test("refuses an import that would undo an update made since its export, once", async () => {
      const editor = apiOf(servers[0].localUrl, (await api.newToken("deployer")).token);
      await editor.exported(stack);
      await api.exported(stack);
      const update = await api.startUpdate(stack);
      await update.create(item("a"));
      await update.complete();
      const asEdit = { "user-agent": "pulumi-cli/1 (v3.260.0; linux; cmd=pulumi-state-delete)" };
      expect((await api.send("POST", `${path}/import`, stateOf(), asEdit)).body.reason).toBe("changed");
      expect((await editor.send("POST", `${path}/import`, stateOf())).body.reason).toBe("changed");
      expect(namesIn(await api.exported(stack))).toEqual(["a"]);
      await editor.must("POST", `${path}/import`, stateOf());
    });

    test("writes two stacks together or not at all", async () => {
      await api.createStack(`${stack}b`);
      await api.must("PUT", `${path}/locks/a`, { operation: "move", seconds: 60 });
      const writes = ["", "b"].map((end) => ({
        stack: `organization/${stack}${end}`,
        lock: "a",
        state: stateOf(item("x")),
      }));
      expect((await api.send("POST", "/api/team/states", { writes })).body.reason).toBe("lock-lost");
      expect(namesIn(await api.exported(stack))).toEqual([]);
    });

    test("takes history from elsewhere once, and lets it be encrypted anew but not emptied", async () => {
      const update = { version: 3, kind: "update", result: "failed", startTime: 1, endTime: 2, message: "earlier" };
      for (const _ of [1, 2]) await api.must("POST", `${path}/history`, { update, state: stateOf(item("a")) });
      expect((await api.must("GET", `${path}/updates`)).updates).toMatchObject([update]);
      expect(namesIn(await api.exported(stack))).toEqual([]);
      expect(await api.must("GET", `${path}/revisions`)).toEqual({ revisions: [{ revision: 1, version: 3 }] });
      expect((await api.send("PUT", `${path}/revisions/1`, { state: stateOf() })).status).toBe(400);
      const state = stateOf(item("a", { outputs: { password: secretMark({ ciphertext: "new" }) } }));
      await api.must("PUT", `${path}/revisions/1`, { state });
      expect(await api.must("GET", `${path}/export/3`)).toEqual(state);
    });

    test("keeps each update's own config through a change of key, also that of one which saved nothing", async () => {
      const configOf = (text: string) => ({ "web:size": { string: text } });
      const first = await api.startUpdate(stack, { request: { config: configOf("1") } });
      await first.create(item("a"));
      await first.complete();
      await (await api.startUpdate(stack, { request: { config: configOf("2") } })).complete("failed");
      for (const { revision, version } of (await api.must("GET", `${path}/revisions`)).revisions) {
        const rewritten = { state: stateOf(item("a")), config: configOf(`${version}, anew`) };
        await api.must("PUT", `${path}/revisions/${revision}`, rewritten);
      }
      const { updates } = await api.must("GET", `${path}/updates`);
      expect(updates.map(({ config }) => config)).toEqual([configOf("2, anew"), configOf("1, anew")]);
    });

    test("lets only an administrator rename a stack out of a required pack", async () => {
      const pack = { archive: gzipSync("pack").toString("base64"), stacks: `organization/${stack}-p*` };
      await api.must("PUT", "/api/team/policies/by-name", pack);
      const deployer = apiOf(servers[0].localUrl, (await api.newToken("deployer")).token);
      const named = (end: string) => ({ newName: `${stack.split("/")[1]}-${end}` });
      await deployer.must("POST", `${path}/rename`, named("prod"));
      await deployer.must("POST", `${path}-prod/rename`, named("production"));
      await expect(deployer.must("POST", `${path}-production/rename`, named("live"))).rejects.toThrow(/403.*by-name/);
      await api.must("POST", `${path}-production/rename`, named("live"));
    });

    test("hands a required pack to the stacks that its pattern matches, by a link that ends", async () => {
      const archive = gzipSync("pack");
      const pack = {
        archive: archive.toString("base64"),
        stacks: `organization/${stack}`,
        config: { all: "mandatory" },
      };
      for (const version of [1, 2])
        expect(await api.must("PUT", "/api/team/policies/rules", pack)).toMatchObject({ version });
      const { requiredPolicies } = await api.must("POST", `${path}/preview`, {});
      expect(requiredPolicies).toMatchObject([{ name: "rules", config: pack.config }]);
      expect(await api.must("GET", `${pathOf("web/none")}/policypacks`)).toEqual({ requiredPolicies: [] });
      expect(Buffer.from(await (await fetch(requiredPolicies[0].packLocation)).arrayBuffer())).toEqual(archive);
      passSeconds(3601);
      expect((await fetch(requiredPolicies[0].packLocation)).status).toBe(401);
    });

    test("gives each stack its own key, which follows a rename and a removal", async () => {
      const ciphertext = await api.encrypt(stack, "hunter2");
      await api.createStack(`${stack}b`);
      await expect(api.decrypt(`${stack}b`, ciphertext)).rejects.toThrow(/400/);
      const [project, name] = stack.split("/");
      const secrets_providers = { type: "service", state: { url: "u", owner: "organization", project, stack: name } };
      const resources = [item("a", { urn: urnOf("a", name), outputs: { password: secretMark({ ciphertext }) } })];
      await api.must("POST", `${path}/import`, { version: 3, deployment: { secrets_providers, resources } });
      await api.must("POST", `${path}/rename`, { newName: "renamed" });
      const renamed = pathOf("web/renamed");
      expect((await api.send("DELETE", renamed)).body.message).toBe("Bad Request: Stack still contains resources.");
      await api.must("DELETE", `${renamed}?force=true`);
      await api.must("POST", `${renamed}/restore`);
      expect((await api.exported("web/renamed")).resources[0].urn).toBe(urnOf("a", "renamed"));
      expect((await api.must("GET", `${renamed}/export/1`)).deployment.secrets_providers.state.stack).toBe("renamed");
      expect(await other.decrypt("web/renamed", ciphertext)).toBe("hunter2");
      await api.must("DELETE", `${renamed}?force=true&purge=true`);
      expect((await api.send("POST", `${renamed}/restore`)).status).toBe(404);
    });

    test("finds each resource once, by name, type or ID, among the stacks that the caller may read", async () => {
      const bucket = (name: string) => item(name, { type: "aws:s3/bucket:Bucket", id: `arn:${name}` });
      await api.createStack("find/a_b", stateOf(bucket("siteLogs"), bucket("logs-bucket"), item("nul\0")));
      await api.createStack("find/aXb", stateOf(bucket("hidden-logs")));
      await api.createStack("find/A_B", stateOf(bucket("upper-logs")));
      const reader = apiOf(servers[0].localUrl, (await api.newToken("reader", { stacks: "*/find/a_*" })).token);
      const search = async (text: string) => {
        const names = [];
        for (let after = ""; after !== undefined;) {
          const page = await reader.must(
            "GET",
            `/api/team/resources?${new URLSearchParams({ q: text, after, limit: "1" })}`,
          );
          if (page.next) expect(page.items).toHaveLength(1);
          names.push(...page.items.map((it) => it.name));
          after = page.next;
        }
        return names.sort((a, b) => a.localeCompare(b));
      };
      for (const text of ["LOGS", "bucket", "aws:s3", "arn:", "a"])
        expect(await search(text)).toEqual(["logs-bucket", "siteLogs"]);
      for (const text of ["%", "' or 1=1 --", "hidden", "\0x"]) expect(await search(text)).toEqual([]);
      expect((await reader.must("GET", "/api/user/stacks")).stacks).toMatchObject([
        { stackName: "a_b", resourceCount: 3 },
      ]);
      await api.must("POST", `${pathOf("find/a_b")}/import`, stateOf(bucket("siteLogs")));
      expect(await search("logs")).toEqual(["siteLogs"]);
    });

    test("knows which stacks read which, and only counts those that the caller may not see", async () => {
      const reference = (name: string) => item("ref", { type: "pulumi:pulumi:StackReference", inputs: { name } });
      await api.createStack("app/dev", stateOf(reference(`organization/${stack}`)));
      await api.createStack("web/sibling", stateOf(reference(stack.split("/")[1])));
      const reader = apiOf(servers[0].localUrl, (await api.newToken("reader", { stacks: "organization/web/*" })).token);
      const references = { reads: [], readBy: ["organization/web/sibling"], hiddenReaders: 1 };
      expect(await reader.must("GET", `${path}/references`)).toEqual(references);
      expect((await api.must("GET", `${pathOf("app/dev")}/references`)).reads).toEqual([`organization/${stack}`]);
    });

    test("records who did what to which stack and from where, in a log that only grows", async () => {
      const { token, id } = await api.newToken("deployer", { name: "ci", stacks: `organization/${stack}` });
      const ci = apiOf(servers[0].localUrl, token);
      await (await ci.startUpdate(stack)).complete();
      await ci.decrypt(stack, await ci.encrypt(stack, "x"));
      await ci.exported(stack);
      await ci.send("POST", `${path}/restore`);
      const entries = await api.audit(`stack=organization/${stack}&actor=token:ci`);
      expect(entries.map(({ action }) => action)).toEqual([
        "refusal",
        "stack.export",
        "secret.decrypt",
        "update.end",
        "update.start",
      ]);
      expect(entries[0]).toMatchObject({ token: id, address: "127.0.0.1" });
      expect(await api.audit(`stack=organization/${stack}&action=update&until=2000-01-01`)).toEqual([]);
      const { db } = servers[0].services;
      await expect(db.deleteFrom("audit").execute()).rejects.toThrow("only grows");
      await expect(db.updateTable("audit").set({ actor: "other" }).execute()).rejects.toThrow("only grows");
    });
  });
}
