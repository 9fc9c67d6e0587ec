// examples/terraform-kubernetes against a real API server. This provider speaks protocol 6.
import { afterAll, beforeAll, expect, test } from "vitest";
import { startKubernetes } from "../support/kubernetes.js";
import { waitUntil } from "../support/process.js";
import { exampleFiles, mirrorOf, terraformStack } from "../support/terraform-stack.js";

const NAMESPACE = "/api/v1/namespaces/shop";
const SETTINGS = `${NAMESPACE}/configmaps/settings`;
const WEB = "/apis/apps/v1/namespaces/shop/deployments/web";
const API_TOKEN = "t0ken-of-the-shop";

let cluster;
let stack;
const get = (path) => cluster.call("GET", path);

beforeAll(async () => {
  cluster = await startKubernetes();
  const env = { PURLIN_TERRAFORM_MIRROR: await mirrorOf("kubernetes"), KUBERNETES_SERVICE_HOST: undefined };
  stack = await terraformStack(exampleFiles("terraform-kubernetes"), { env });
  await stack.add(
    "hashicorp/kubernetes",
    "3.1.0",
    "--only",
    "NamespaceV1,ConfigMapV1,SecretV1,DeploymentV1,StatefulSetV1,Manifest",
  );
  await stack.configure(
    { "kubernetes:host": cluster.host, "kubernetes:clusterCaCertificate": cluster.certificate },
    { "kubernetes:token": cluster.token, apiToken: API_TOKEN },
  );
});

afterAll(() => cluster?.stop());

test("preview makes nothing, and up makes everything", async () => {
  expect(await stack.planned()).toEqual({ shop: "create", settings: "create", credentials: "create", web: "create" });
  expect((await get(NAMESPACE)).code).toBe(404);
  await stack.up();
  expect((await get(SETTINGS)).data).toEqual({ LOG_LEVEL: "info" });
  expect((await get(`${NAMESPACE}/secrets/credentials`)).data).toEqual({ API_TOKEN: btoa(API_TOKEN) });
  expect((await get(WEB)).spec).toMatchObject({
    replicas: 2,
    template: { spec: { containers: [{ image: "nginx:1.27" }] } },
  });
  expect(JSON.stringify(await stack.resources())).not.toContain(API_TOKEN);
  await stack.expectNoChanges();
});

test("an update keeps the object, and a replacement does not", async () => {
  const { uid } = (await get(WEB)).metadata;
  stack.edit(["nginx:1.27", "nginx:1.28"], ['"info"', '"debug"']);
  expect(await stack.planned()).toEqual({ settings: "update", web: "update" });
  await stack.up();
  expect(await get(WEB)).toMatchObject({
    metadata: { uid },
    spec: { template: { spec: { containers: [{ image: "nginx:1.28" }] } } },
  });
  stack.edit(['{ app: "web" }', '{ app: "site" }']);
  expect(await stack.planned()).toEqual({ web: "replace" });
  await stack.up();
  expect((await get(WEB)).metadata.uid).not.toBe(uid);
});

test("drift is found by a refresh and undone by up", async () => {
  await cluster.call("PATCH", WEB, { spec: { replicas: 5 } });
  await cluster.call("DELETE", SETTINGS);
  await stack.refresh();
  expect(await stack.planned()).toEqual({ settings: "create", web: "update" });
  await stack.up();
  expect([(await get(WEB)).spec.replicas, (await get(SETTINGS)).data]).toEqual([2, { LOG_LEVEL: "debug" }]);
});

test("a manifest, whose type is dynamic, is made, kept and updated", async () => {
  const manifest = `{ apiVersion: "v1", kind: "ConfigMap", metadata: { namespace: "default", name: "free" }, data: { some_key: "1" } }`;
  stack.edit(["export const", `new kubernetes.Manifest("free", { manifest: ${manifest} });\nexport const`]);
  await stack.up();
  await stack.refresh();
  await stack.expectNoChanges();
  stack.edit(['some_key: "1"', 'some_key: "2"']);
  expect(await stack.planned()).toEqual({ free: "update" });
  await stack.up();
  expect((await get("/api/v1/namespaces/default/configmaps/free")).data).toEqual({ some_key: "2" });
});

// This update ends without a read, so the provider fails it unless it is given the identity that it made.
test("a stateful set is updated", async () => {
  const template = `{ metadata: { labels }, spec: { containers: [{ name: "queue", image: "redis:7" }] } }`;
  const spec = `{ serviceName: "queue", replicas: "1", selector: { matchLabels: labels }, template: ${template} }`;
  const args = `{ metadata: { namespace, name: "queue" }, waitForRollout: false, spec: ${spec} }`;
  stack.edit(["export const", `new kubernetes.StatefulSetV1("queue", ${args});\nexport const`]);
  await stack.up();
  stack.edit(['replicas: "1"', 'replicas: "3"']);
  await stack.up();
  expect((await get("/apis/apps/v1/namespaces/shop/statefulsets/queue")).spec.replicas).toBe(3);
});

test("a config map that exists is imported", async () => {
  await cluster.call("POST", "/api/v1/namespaces/default/configmaps", {
    metadata: { name: "old" },
    data: { a_b: "1" },
  });
  await stack.adopt("kubernetes:index/configMapV1:ConfigMapV1", "old", "default/old");
  await stack.expectNoChanges();
});

test("destroy removes it all", async () => {
  const destroying = stack.start("destroy", "--yes", "--skip-preview");
  const isTerminating = async () => (await get(NAMESPACE)).status?.phase === "Terminating";
  await waitUntil("the namespace's deletion", async () => destroying.child.exitCode !== null || isTerminating());
  for (const path of [WEB, SETTINGS, `${NAMESPACE}/secrets/credentials`]) expect((await get(path)).code).toBe(404);
  // No controller runs here to let go of the emptied namespace.
  await cluster.call("PUT", `${NAMESPACE}/finalize`, { ...(await get(NAMESPACE)), spec: { finalizers: [] } });
  expect(await destroying.done).toMatchObject({ code: 0 });
  for (const path of [
    NAMESPACE,
    "/api/v1/namespaces/default/configmaps/old",
    "/api/v1/namespaces/default/configmaps/free",
  ]) {
    expect((await get(path)).code).toBe(404);
  }
});
