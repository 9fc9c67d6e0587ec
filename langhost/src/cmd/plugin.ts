// The process of a provider or policy pack in JavaScript or TypeScript. See `nodePluginCommand`.
import { installLoader } from "../loader/index.js";
import { OutputChecker } from "../loader/stale-output.js";
import { staleOutputDoubt } from "../node/doubts.js";
import type { PluginSetup } from "../node/plugin-command.js";
import { describeThrown } from "../runner/describe-thrown.js";

interface Driver {
  main(plugin: { directory: string; entry: string; args: string[]; load(): Promise<unknown> }): unknown;
}

async function main(): Promise<void> {
  const [setupText, ...args] = process.argv.slice(2);
  const { entry, driver, refusesStaleOutput, ...options } = JSON.parse(setupText!) as PluginSetup;
  process.argv = [process.execPath, entry, ...args];
  const loader = installLoader(options);
  const load = async (): Promise<unknown> => (await loader.load(entry)).exports;
  if (driver) await (require(driver) as Driver).main({ directory: options.programDir, entry, args, load });
  else await load();
  const stale = refusesStaleOutput && new OutputChecker(loader.tree).staleAmongLoaded(entry);
  if (stale) throw staleOutputDoubt(options.projectDir, stale);
}

main().catch((error: unknown) => {
  process.stderr.write(`${describeThrown(error)}\n`, () => process.exit(1));
});
