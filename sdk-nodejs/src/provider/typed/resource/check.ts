import type { CheckRequest, CheckResponseInit } from "@purlin/protocol/messages";
import { containsUnknown, type PropertyMap } from "@purlin/protocol/values";
import { conformInputs, markSchemaSecrets, type Conformed } from "../conform.js";
import { toCurrentNames } from "../former-names.js";
import { fromPlainObject, toPlainObject } from "../plain.js";
import { pick, READS_FORMER_NAMES } from "../resource-state.js";
import { restoreSecrets } from "../secrets.js";
import { keepSavedOrder } from "../unordered.js";
import type { ResourceKind } from "./kind.js";
import { withoutMarks } from "./saved-form.js";

/** Told to ignore changes to a new name, an engine finds nothing saved under it, and takes the input away. */
function requiredAndRenamed({ shape }: ResourceKind, call: CheckRequest, olds: PropertyMap): PropertyMap {
  const { required = [] } = shape.inputType;
  const given = toCurrentNames(shape.schema, shape.inputType, call.news);
  const isMissing = (name: string): boolean => !Object.hasOwn(given, name) && !Object.hasOwn(call.olds, name);
  return pick(olds, (name) => required.includes(name) && isMissing(name));
}

async function checkInputs(kind: ResourceKind, call: CheckRequest, olds: PropertyMap): Promise<Conformed> {
  const { schema, env } = kind.served;
  const type = kind.shape.inputType;
  const renamedOlds = toCurrentNames(schema, type, call.olds);
  const given = { ...requiredAndRenamed(kind, call, renamedOlds), ...withoutMarks(call.news) };
  const conformed = conformInputs(schema, type, given, env);
  const inputs = conformed.values;
  if (conformed.failures.length > 0 || !kind.code?.check || containsUnknown(inputs)) return conformed;
  return kind.run(call, [inputs, olds], async (code, request, texts) => {
    const hasPrevious = Object.keys(olds).length > 0 && !containsUnknown(olds);
    const previousInputs = hasPrevious ? toPlainObject(olds) : undefined;
    const checked = await code.check!({ ...request, inputs: toPlainObject(inputs), previousInputs });
    const failures = (checked?.failures ?? []).map(({ property, reason }) => ({
      property,
      reason: texts.mask(reason),
    }));
    if (!checked?.inputs) return { values: inputs, failures };
    const rewritten = restoreSecrets(await fromPlainObject(checked.inputs), { like: inputs, texts });
    return { values: markSchemaSecrets(schema, type, rewritten), failures };
  });
}

export async function check(kind: ResourceKind, call: CheckRequest): Promise<CheckResponseInit> {
  const olds = kind.knowsItsUpgrades ? await kind.saved.inputs(call.olds) : {};
  const { values, failures } = await checkInputs(kind, call, olds);
  const inputs = keepSavedOrder(kind.shape.schema, kind.shape.inputType, values, olds);
  const sdkMark = pick(call.news, (name) => name === READS_FORMER_NAMES);
  return { inputs: { ...kind.saved.inputsToSave(inputs), ...sdkMark }, failures };
}
