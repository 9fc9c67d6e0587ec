import type { InvokeTransform } from "../invoke-options.js";
import { warn } from "../log/index.js";
import { isOutput, makeOutput, stateOfError } from "../output/output.js";
import { plainState } from "../output/state.js";
import type { Inputs, Output } from "../output/types.js";
import { sendOutputs } from "../registration/outputs.js";
import { rootlessTransformations } from "../registration/start.js";
import type { ResourceTransform, ResourceTransformation } from "../resource/options.js";
import { ComponentResource } from "../resource/index.js";
import { currentScope } from "../scope/current.js";
import { refuseInMigration } from "../scope/in-migration.js";
import type { Scope } from "../scope/scope.js";
import { currentStore } from "../scope/store.js";
import { Task } from "../scope/work.js";
import { getProject, getStack } from "./settings.js";
import { toExported } from "./stack-outputs.js";

export const rootPulumiStackTypeName = "pulumi:pulumi:Stack";

function warnOfUndefined(exported: unknown): void {
  if (typeof exported !== "object" || exported === null || isOutput(exported)) return;
  for (const [name, value] of Object.entries(exported)) {
    if (value === undefined) void warn(`The export "${name}" is undefined, so it is not a stack output.`);
  }
}

/** The root of a stack's resources. Its outputs are what the program exports. */
export class Stack extends ComponentResource<Inputs> {
  declare readonly outputs: Output<Inputs>;

  constructor(init: () => Promise<Inputs>) {
    currentStore().stackResource = undefined;
    super(rootPulumiStackTypeName, `${getProject()}-${getStack()}`, { init });
    this.outputs = makeOutput(this.getData().then(plainState, stateOfError));
  }

  override async initialize(args: { init: () => Promise<Inputs> }): Promise<Inputs> {
    currentStore().stackResource = this;
    // The rest of the constructor runs first.
    await Promise.resolve();
    this.__registered = true;
    const exported = await args.init();
    warnOfUndefined(exported);
    const outputs = toExported(exported) as Inputs;
    // Not awaited: the run follows this method's promise, and could then not tell that an export is stuck.
    const { failures } = currentScope();
    sendOutputs(this, outputs, new Task("the program's exports")).catch((thrown: unknown) =>
      failures.raiseFatal(thrown),
    );
    return outputs;
  }
}

/** Runs `init` as the program of a new root stack. */
export function runInPulumiStack(init: () => Promise<any>): Promise<Inputs | undefined> {
  return new Stack(init).outputs.promise();
}

export function getStackResource(): Stack | undefined {
  return currentStore().stackResource as Stack | undefined;
}

/** Applies to every resource made from now on in this process. */
export function registerStackTransformation(t: ResourceTransformation): void {
  refuseInMigration("add a transformation");
  const root = getStackResource();
  if (root) root.__transformations = [...(root.__transformations ?? []), t];
  else rootlessTransformations(currentScope()).push(t);
}

function addToStack(label: string, add: (scope: Scope) => Promise<void>): void {
  refuseInMigration(`add ${label}`);
  const scope = currentScope();
  const earlier = scope.stackTransformsAdded;
  scope.stackTransformsAdded = scope.work.during(new Task(label), async () => {
    await earlier;
    await add(scope);
  });
  scope.stackTransformsAdded.catch((error: unknown) => scope.failures.raiseFatal(error));
}

/** Applies to every resource registered from now on, the children of remote components too. */
export function registerResourceTransform(t: ResourceTransform): void {
  addToStack("a transform", async (scope) => (await import("../callbacks/transforms.js")).addStackTransform(scope, t));
}

/** @deprecated Use `registerResourceTransform`. */
export function registerStackTransform(t: ResourceTransform): void {
  registerResourceTransform(t);
}

/** Applies to every function called from now on. */
export function registerInvokeTransform(t: InvokeTransform): void {
  addToStack("a transform", async (scope) => (await import("../callbacks/transforms.js")).addInvokeTransform(scope, t));
}
