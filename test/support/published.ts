import { join } from "node:path";
import { PULUMI_VERSION } from "../../base/support/src/package.js";
import { npmPrefix } from "./peers.js";

/** A `node_modules` folder with packages from npm that were built on `@pulumi/pulumi`, and with that SDK. */
export async function publishedPackages(): Promise<string> {
  const specs = ["@pulumi/random@4.21.6", "@pulumi/github@6.15.0", "@pulumi/policy@1.21.0", "@pulumi/pulumi@3.248.0"];
  return join(await npmPrefix(...specs), "node_modules");
}

/** The newest `@pulumi/pulumi`, whose API and protocol Purlin matches. */
export async function newestSdk(): Promise<string> {
  return join(await npmPrefix(`@pulumi/pulumi@${PULUMI_VERSION}`), "node_modules/@pulumi/pulumi");
}

export async function jestCli(): Promise<string> {
  return join(await npmPrefix("jest@30"), "node_modules/jest/bin/jest.js");
}
