import { expect, test } from "vitest";
import * as purlin from "../index.js";
import { deploy, Item } from "../test-support/deploy.js";

class Subnet {
  readonly #bits: number;
  readonly owner: any = { subnets: [this] };

  constructor(readonly cidr: string) {
    this.#bits = Number(cidr.split("/")[1]);
  }

  get size() {
    return 2 ** (32 - this.#bits);
  }
}

class Endpoint {
  constructor(readonly parts: { host: any }) {}

  url() {
    return `https://${this.parts.host}`;
  }
}

class Hosts extends Array {
  get primary() {
    return this[0];
  }
}

const subnet = new Subnet("10.0.0.0/24");
const derived = () => purlin.output(1).apply(() => subnet);

test.each([
  ["output", () => purlin.output(subnet)],
  ["output of an Output", () => purlin.output(derived())],
  ["a promise", () => purlin.output(Promise.resolve(subnet))],
  ["secret", () => purlin.unsecret(purlin.secret(derived()))],
  ["all of a list", () => purlin.all([derived(), 1])[0]],
  ["all of an object", () => purlin.all({ nested: [{ subnet }] }).nested[0].subnet],
])("an instance with private fields and a cycle passes through %s", async (_name, wrap) => {
  const { outputs } = await deploy(() => ({ seen: wrap().apply((value) => [value === subnet, value.size]) }));
  expect(outputs).toEqual({ seen: [true, 256] });
});

test("an instance that holds an Output is copied with its class, and keeps the dependency", async () => {
  const { requests } = await deploy(() => {
    const host = new Item("site").computed;
    const endpoint = new Endpoint({ host });
    const value = purlin.all([endpoint, Hosts.from([host])]).apply(([copy, hosts]: any) => [copy.url(), hosts.primary]);
    expect(endpoint.parts.host).toBe(host);
    new Item("user", { value });
  });
  expect(requests.user.object.value).toEqual(["https://site-computed", "site-computed"]);
  expect(requests.user.dependencies).toHaveLength(1);
});

test("the engine is told of the texts in a secret instance", async () => {
  const monitor = { supportsFeature: () => ({ hasSupport: true }) };
  const { invokes } = await deploy(() => void purlin.secret(new Endpoint({ host: "hidden.test" })), { monitor });
  expect(JSON.stringify(invokes[0].args.secret)).toContain("hidden.test");
});
