// One resource during one call from the engine.
import { parsePropertyPath, type PropertyMap } from "@purlin/protocol/values";
import { fromProperties } from "../values/from-properties.js";
import { keepPrior } from "../values/ignore.js";
import { restoreWriteOnly } from "../values/inputs.js";
import type { TfObject, TfValue } from "../values/types.js";
import type { MemberCalls } from "./calls.js";

export interface Resource {
  readonly calls: MemberCalls;
  /** The inputs as they were before `check` took the write-only values out, if it did. */
  readonly fullInputs: PropertyMap | undefined;
}

/** The inputs must have passed `check`, so their problems are not looked at again. */
export function configOf(
  { calls: { shape }, fullInputs }: Resource,
  inputs: PropertyMap,
  ignoring?: { readonly prior: TfValue; readonly paths: readonly string[] },
): TfObject {
  let config: TfValue = fromProperties(shape, inputs).config;
  for (const path of ignoring?.paths ?? []) config = keepPrior(shape, config, ignoring!.prior, parsePropertyPath(path));
  if (fullInputs) config = restoreWriteOnly(shape, config, fromProperties(shape, fullInputs).config);
  return config as TfObject;
}
