import { readFileSync } from "node:fs";
import { describeError } from "../describe-error.js";
import { RunError } from "../errors.js";
import { checkDefinition, type PackDefinition } from "./definition.js";
import { Evaluator } from "./evaluator.js";
import type { PolicyPackArgs, PolicyPackConfig } from "./types.js";

let served: string | undefined;

/** A pack runs in its own folder. It needs no `package.json`. */
function packVersion(): string {
  try {
    return (JSON.parse(readFileSync("package.json", "utf8").trim()) as { version?: string }).version ?? "";
  } catch {
    return "";
  }
}

async function servePack(pack: PackDefinition): Promise<void> {
  const { Analyzer } = await import("@purlin/protocol/messages");
  const { implement, servePlugin } = await import("@purlin/protocol/rpc");
  const [engineAddress] = process.argv.slice(2);
  process.stdout.write(`${await servePlugin(implement(Analyzer, new Evaluator(pack)), engineAddress)}\n`);
}

/** Making one serves its policies to the engine. Keep the policies in another file, so that tests can import them. */
export class PolicyPack {
  constructor(name: string, args: PolicyPackArgs, initialConfig?: PolicyPackConfig) {
    const pack = { ...args, name, version: packVersion(), initialConfig };
    checkDefinition(pack);
    if (served) throw new RunError(`A folder holds one policy pack, and this one already has "${served}".`);
    served = name;
    servePack(pack).catch((error: unknown) => {
      process.stderr.write(`${describeError(error)}\n`, () => process.exit(1));
    });
  }
}
