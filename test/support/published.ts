import { join } from "node:path";
import { npmPrefix } from "./peers.js";

/** A `node_modules` folder with packages from npm that were built on `@pulumi/pulumi`, and with that SDK. */
export async function publishedPackages(): Promise<string> {
  const specs = ["@pulumi/random@4.21.6", "@pulumi/github@6.15.0", "@pulumi/policy@1.21.0", "@pulumi/pulumi@3.248.0"];
  return join(await npmPrefix(...specs), "node_modules");
}

export async function jestCli(): Promise<string> {
  return join(await npmPrefix("jest@30"), "node_modules/jest/bin/jest.js");
}
