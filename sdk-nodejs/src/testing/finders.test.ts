import { expect, test } from "vitest";
import * as purlin from "../index.js";
import { simulate } from "./index.js";

/** Each call gives new classes, as each load of a module does. */
function load() {
  class Site extends purlin.ComponentResource {
    constructor(name: string) {
      super("lab:index:Site", name);
    }
  }
  class Shop extends Site {}
  class Blog extends Site {}
  return { Site, Shop, Blog };
}

test("a class that was loaded twice finds its resources, and no others", async () => {
  const [inTest, inProgram] = [load(), load()];
  const run = await simulate(() => [new inProgram.Shop("shop"), new inProgram.Site("site")]);
  const names = (resourceClass: any) =>
    run
      .all(resourceClass)
      .map(({ name }) => name)
      .sort();
  expect([inTest.Site, inTest.Shop, inTest.Blog].map(names)).toEqual([["shop", "site"], ["shop"], []]);
});

test("a class that only shares a name is not answered with nothing", async () => {
  class Site extends purlin.ComponentResource {}
  const run = await simulate(() => new (load().Site)("site"));
  expect(() => run.all(Site)).toThrow("another class that is also called Site");
});

test("plain CommonJS that comes from the cache is refused", async () => {
  let cached: object | undefined;
  const requireProgram = () => (cached ??= { site: new (load().Site)("site") });
  await simulate(requireProgram);
  await expect(simulate(requireProgram)).rejects.toThrow("has run already");
});
