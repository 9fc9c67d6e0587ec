import { Engine, ResourceMonitor } from "@purlin/protocol/messages";
import { implement, serve } from "@purlin/protocol/rpc";
import { isUserError, packagePath } from "@purlin/support";
import { lineSink } from "../lines.js";
import type { ProgramProcess } from "../node/process.js";
import type { ProgramSetup, RunRequest } from "../runner/messages.js";
import type { OutputSink, SavedStack } from "../types.js";
import type { ProgramAccess } from "./lookup.js";
import type { StartedSite } from "./started-sites.js";

export interface ProcessStarter {
  readonly setup: ProgramSetup;
  findEntry(): string;
  start(setup: ProgramSetup): ProgramProcess;
  live(): ProgramProcess | undefined;
}

function requestFor({ project, stack, organization, config }: SavedStack, address: string): RunRequest {
  const { values, secretKeys } = config;
  const addresses = { monitorAddress: address, engineAddress: address };
  // A dry run, so that code which the program keeps for real updates stays off.
  return { project, stack, organization, config: { values, secretKeys }, ...addresses, dryRun: true, parallel: 0 };
}

/** Reaches programs that run in processes of their own. */
export function processAccess(starter: ProcessStarter): ProgramAccess {
  const { setup } = starter;
  const declaresProviders = setup.sdk.kind === "purlin";
  // Stored code was written for Purlin, even if the project has since gone back to the published SDK.
  const sdk = declaresProviders ? setup.sdk : { kind: "purlin" as const, root: packagePath() };
  return {
    projectDir: setup.projectDir,
    declaresProviders,
    live: () => starter.live(),

    bareSite(stack, link): StartedSite {
      const program = starter.start(setup);
      const request = { ...requestFor(stack, ""), engineAddress: link.address, dryRun: false };
      return { site: program.run(request, lineSink(link)).then(() => program), stop: () => program.stop(0) };
    },

    replay({ monitor, engine, errors }, stack, link, stored): StartedSite {
      let program: ProgramProcess;
      try {
        const entry = stored?.entry ?? starter.findEntry();
        program = starter.start({ ...setup, sdk, entry, ...(stored && { stored: stored.files, transform: true }) });
      } catch (error) {
        if (!isUserError(error)) throw error;
        errors.push(error.message);
        return { site: Promise.resolve(undefined), stop: () => Promise.resolve() };
      }
      const serving = serve(implement(ResourceMonitor, monitor), implement(Engine, engine));
      const run = async (): Promise<ProgramProcess> => {
        // What the program prints belongs to an update. What its providers print afterwards is news.
        let onOutput: OutputSink = () => {};
        const request = { ...requestFor(stack, (await serving).address), isReplay: true };
        const outcome = await program.run(request, (stream, text) => onOutput(stream, text));
        if (!outcome.ok && outcome.message) errors.push(outcome.message);
        onOutput = lineSink(link);
        return program;
      };
      return { site: run(), stop: () => program.stop(0).then(async () => (await serving).close()) };
    },
  };
}
