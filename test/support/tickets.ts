// A dynamic provider that logs its calls, for tests on either engine.
import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";

export const TICKET_SOURCE = `import { createHmac } from "node:crypto";
import { appendFileSync } from "node:fs";
import * as pulumi from "@pulumi/pulumi";
import { shout } from "shout";

const VERSION = "v1";

class Desk implements pulumi.dynamic.ResourceProvider {
  #client = { token: "" };
  constructor(private readonly queue: string) {}

  #log(call: string) {
    appendFileSync("calls.log", [VERSION, call, this.queue, this.#client.token].join(" ") + "\\n");
  }
  #sign(text: string) {
    return createHmac("sha256", "captured-key").update(text).digest("hex").slice(0, 4);
  }
  async configure({ config }: pulumi.dynamic.ConfigureRequest) {
    this.#client.token = config.require("token");
  }
  async create({ title }: { title: string }) {
    this.#log("create " + title);
    return { id: "T-" + title, outs: { title, loud: shout(title), mark: this.#sign(title), note: undefined } };
  }
  async read(id: string) {
    this.#log("read " + id);
    return { id, props: { title: id.slice(2), loud: "READ" } };
  }
  async update(id: string, _olds: unknown, { title }: { title: string }) {
    this.#log("update " + id);
    return { outs: { title, loud: shout(title) } };
  }
  async delete(id: string) {
    this.#log("delete " + id);
  }
}

export class Ticket extends pulumi.dynamic.Resource {
  declare readonly loud: pulumi.Output<string>;
  constructor(name: string, title: pulumi.Input<string>, opts?: pulumi.CustomResourceOptions, queue = "main") {
    super(new Desk(queue), name, { title, loud: undefined }, opts);
  }
}
`;

export const TICKET_FILES = {
  "ticket.ts": TICKET_SOURCE,
  "node_modules/shout/index.js": "exports.shout = (text) => text.toUpperCase();",
  "node_modules/shout/index.d.ts": "export function shout(text: string): string;",
};

export function ticketProgram(body: string): Record<string, string> {
  return { "index.ts": `import * as pulumi from "@pulumi/pulumi";\nimport { Ticket } from "./ticket.js";\n${body}\n` };
}

/** The calls since the last time, sorted. */
export function takeCalls(dir: string): string[] {
  const log = join(dir, "calls.log");
  const lines = existsSync(log) ? readFileSync(log, "utf8").trim().split("\n") : [];
  rmSync(log, { force: true });
  return lines.sort();
}
