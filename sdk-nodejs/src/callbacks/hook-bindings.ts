import type { HookBindingsInit } from "@purlin/protocol/messages";
import { ResourceHook, type ResourceHookBinding } from "../resource/hooks.js";

const MOMENTS = [
  "beforeCreate",
  "afterCreate",
  "beforeUpdate",
  "afterUpdate",
  "beforeDelete",
  "afterDelete",
  "onError",
] as const;

/** Registers the hooks that are bare functions, under the names that Pulumi gives them. */
export async function hookNames(binding: ResourceHookBinding, prefix: string): Promise<HookBindingsInit> {
  const names: Record<string, string[]> = {};
  for (const moment of MOMENTS) {
    const hooks = (binding[moment] ?? []).map((hook, index) =>
      typeof hook === "function" ? new ResourceHook(`${prefix}_${moment}_${index}`, hook) : hook,
    );
    for (const hook of hooks) await hook.__registered;
    names[moment] = hooks.map((hook) => hook.name);
  }
  return names;
}

function registeredElsewhere(name: string, marker: string): object {
  return { name, callback: () => false, __registered: Promise.resolve(), [marker]: true };
}

/** The `hooks` option for hooks that the engine already knows by these names. */
export function hooksFromNames(names: HookBindingsInit | undefined): ResourceHookBinding | undefined {
  if (!names) return undefined;
  const entries = MOMENTS.map((moment) => {
    const marker = moment === "onError" ? "__pulumiErrorHook" : "__pulumiResourceHook";
    return [moment, (names[moment] ?? []).map((name) => registeredElsewhere(name, marker))];
  });
  return Object.fromEntries(entries) as ResourceHookBinding;
}
