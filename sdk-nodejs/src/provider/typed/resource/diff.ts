import type { DiffRequest, DiffResponseInit } from "@purlin/protocol/messages";
import { containsUnknown, ONLY_SAVED_FORM_CHANGES, type PropertyMap } from "@purlin/protocol/values";
import type { Changes } from "../../resource-definition.js";
import { mayRepeatId } from "../../whereabouts.js";
import { changedInputs, remarkedInputs, replacingInputs } from "../changes.js";
import { toPlainObject } from "../plain.js";
import { INCOMPLETE, READS_FORMER_NAMES, STATE_VERSION } from "../resource-state.js";
import { secretNames } from "../secrets.js";
import { inSortedOrder } from "../unordered.js";
import { plainSaved, type ResourceKind } from "./kind.js";
import type { SavedResource } from "./saved-form.js";

interface Comparison extends Changes {
  /** The inputs that only became secret, or stopped being so. */
  readonly remarked: readonly string[];
}

export function compare({ shape, code }: ResourceKind, saved: SavedResource, given: PropertyMap): Comparison {
  const { schema, resource, inputType } = shape;
  const [olds, news] = [inSortedOrder(schema, inputType, saved.inputs), inSortedOrder(schema, inputType, given)];
  const changed = changedInputs(olds, news);
  const canUpdate = !code || code.update !== undefined;
  const replace = canUpdate ? replacingInputs(schema, resource.inputProperties ?? {}, olds, news) : changed;
  const mustStartOver = saved.state[INCOMPLETE] === true && !canUpdate && replace.length === 0;
  return {
    changed,
    remarked: remarkedInputs(olds, news),
    replace: mustStartOver ? ["id"] : replace,
    deleteBeforeReplace: code?.deleteBeforeReplace ?? false,
  };
}

export async function diff(kind: ResourceKind, call: DiffRequest): Promise<DiffResponseInit> {
  const { id, urn } = call;
  if (!kind.knowsItsUpgrades && Object.hasOwn(call.olds, STATE_VERSION)) return { changes: "unknown" };
  const saved = await kind.saved.open(id, call.olds, call.oldInputs);
  const news = kind.saved.withIgnored(kind.saved.checked(call.news), call.ignoreChanges, saved);
  const location = await kind.locate(call, saved);
  const { whereabouts, former } = location;
  if (whereabouts === "left-behind") kind.leftBehind.add(urn);
  if (whereabouts === "unsure") await kind.locator.warnThatItStays(urn, former);
  const { remarked, ...compared } = compare(kind, saved, news);
  let corrected: Partial<Changes> | void = undefined;
  if (kind.code?.diff && !containsUnknown(news)) {
    corrected = await kind.run({ ...call, former }, [news, saved.inputs, saved.state], async (code, request) => {
      const [inputs, previous, savedSecrets] = [toPlainObject(news), plainSaved(saved), secretNames(saved.state)];
      return code.diff!({ ...request, ...compared, id, inputs, previous, savedSecrets });
    });
  }
  const changed = corrected?.changed ?? compared.changed;
  const stillReplacing = compared.replace.filter((name) => name === "id" || changed.includes(name));
  const movedBy = whereabouts === "left-behind" ? Object.keys(former) : [];
  const replaces = [...(corrected?.replace ?? stillReplacing), ...movedBy];
  const mustGoFirst = kind.locator.isEasilyMistaken(location) && mayRepeatId(id, urn, news);
  // An update is the only way to have a value that became secret encrypted among the outputs too.
  const diffs = [...new Set([...changed, ...replaces, ...remarked])];
  const hasChanges = diffs.length > 0 || saved.state[INCOMPLETE] === true;

  // An engine hands a program the saved outputs of a resource that has not changed, in whatever form they are.
  const isOutdated = saved.wasUpgraded || (saved.wasRenamed && !call.news[READS_FORMER_NAMES]);
  if (isOutdated && !hasChanges) {
    kind.onlyOutdated.add(urn);
    return { changes: "some", stables: [ONLY_SAVED_FORM_CHANGES] };
  }
  kind.onlyOutdated.delete(urn);
  const deleteBeforeReplace = mustGoFirst || (corrected?.deleteBeforeReplace ?? compared.deleteBeforeReplace);
  return { changes: hasChanges ? "some" : "none", diffs, replaces, deleteBeforeReplace };
}
