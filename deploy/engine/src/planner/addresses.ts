// The texts by which other resources find a Terraform resource's object.
import { revealSecrets, someValue, valuesEqual, type PropertyMap, type PropertyValue } from "@purlin/protocol/values";

const ADDRESS_KEYS = new Set(["id", "name", "path", "arn", "selfLink"]);

/** By output. One that equals the ID is what the provider makes the ID from. */
function addressesOf(secretOrPlain: PropertyMap): [string, string][] {
  const outputs = revealSecrets(secretOrPlain) as PropertyMap;
  return Object.entries(outputs).flatMap(([key, value]): [string, string][] => {
    const isAddress = typeof value === "string" && value !== "" && (ADDRESS_KEYS.has(key) || value === outputs.id);
    return isAddress ? [[key, value]] : [];
  });
}

/** Whether an update to these inputs gives the object another address. */
export function changesAddress(outputs: PropertyMap, inputs: PropertyMap): boolean {
  return addressesOf(outputs).some(([key, text]) => key in inputs && !valuesEqual(text, revealSecrets(inputs[key]!)));
}

export function holdsAddress(input: PropertyValue, outputs: PropertyMap): boolean {
  const addresses = addressesOf(outputs);
  return someValue(input, (value) => typeof value === "string" && addresses.some(([, text]) => value.includes(text)));
}
