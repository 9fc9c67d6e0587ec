import type { CallRequestInit, ConstructRequestInit } from "@purlin/protocol/messages";
import type { Urn } from "@purlin/protocol/urn";
import type { PropertyMap } from "@purlin/protocol/values";
import { AssetHasher } from "../assets/hasher.js";
import type { Run } from "../run/run.js";
import { CallbackClient } from "./callbacks.js";
import { Family } from "./family.js";
import { Migrations } from "./migrations.js";
import { Packages } from "./packages.js";
import { Transforms } from "./transforms.js";

/** What the monitor remembers from one of the program's requests to the next. */
export class MonitorContext {
  readonly run: Run;
  readonly address: string;
  readonly callbacks = new CallbackClient();
  readonly transforms = new Transforms(this.callbacks);
  readonly family = new Family();
  readonly packages: Packages;
  readonly migrations: Migrations;
  readonly assets: AssetHasher;
  /** Saved at the very end, when it is known whether they are all there. */
  stackOutputs: { readonly urn: Urn; readonly outputs: PropertyMap } | undefined;

  constructor(run: Run, address: string) {
    this.run = run;
    this.address = address;
    this.packages = new Packages(run);
    this.migrations = new Migrations(run, this.callbacks);
    this.assets = new AssetHasher(run.options.programDir);
  }

  /** What a provider needs in order to act as part of the program. */
  get programInfo(): CallRequestInit & ConstructRequestInit {
    const { project, stack, organization, config, dryRun } = this.run.options;
    return {
      project,
      stack,
      organization,
      dryRun,
      config: config.values,
      configSecretKeys: config.secretKeys,
      parallel: this.run.parallel,
      monitorEndpoint: this.address,
    };
  }
}
