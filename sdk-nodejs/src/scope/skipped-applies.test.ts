import { SKIPPED_APPLY_FUNCTION } from "@purlin/protocol/values";
import { describe, expect, test } from "vitest";
import * as purlin from "../index.js";
import { deploy, Item, urn } from "../test-support/deploy.js";

const monitor = {
  registerResource: (request, echo) => (request.name === "out" ? { urn: urn("out"), unknown: true } : echo(request)),
};

describe.each([true, false])("with dryRun %s, the engine hears", (dryRun) => {
  test.each<[string, (out: Item, made: Item) => unknown, number]>([
    ["of an apply on a create that is left out", (out) => void out.id.apply(() => new Item("inside")), 1],
    ["once of many", (out, made) => [out.id.apply(String), purlin.all([made.id, out.computed]).apply(String)], 1],
    ["nothing of an apply on another resource", (_out, made) => void made.id.apply(String), 0],
    [
      "nothing of values that are only passed on",
      (out) => ({ out, url: purlin.interpolate`//${out.id}`, rest: [purlin.concat(out.id), out.value.member] }),
      0,
    ],
  ])("%s", async (_name, use, signals) => {
    const run = await deploy(() => use(new Item("out"), new Item("made")), { monitor, dryRun });
    expect(run.errors).toEqual([]);
    expect(run.invokes.filter(({ tok }) => tok === SKIPPED_APPLY_FUNCTION)).toHaveLength(signals);
  });
});
