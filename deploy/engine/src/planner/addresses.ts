// The texts by which other resources find a Terraform resource's object.
import {
  getProperty,
  revealSecrets,
  someValue,
  valuesEqual,
  type PropertyMap,
  type PropertyValue,
} from "@purlin/protocol/values";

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
  return addressesOf(outputs).some(([, text]) => holdsText(input, text));
}

/** Whether the input holds an address that an object made from `inputs` will not have, and none that it will. */
export function losesAddress(input: PropertyValue, outputs: PropertyMap, inputs: PropertyMap): boolean {
  const held = addressesOf(outputs).filter(([, text]) => holdsText(input, text));
  return held.length > 0 && !held.some(([key, text]) => revealSecrets(getProperty(inputs, key) ?? null) === text);
}

/** Whether a provider's settings hold a text, such as a password, that an update of a resource takes away. */
export function holdsChangedInput(settings: PropertyMap, olds: PropertyMap, news: PropertyMap): boolean {
  return Object.entries(revealSecrets(olds) as PropertyMap).some(([key, old]) => {
    const isChanged = !valuesEqual(old, revealSecrets(getProperty(news, key) ?? null));
    return (
      isChanged && someValue(old, (value) => typeof value === "string" && value !== "" && holdsText(settings, value))
    );
  });
}

function holdsText(input: PropertyValue, text: string): boolean {
  return someValue(input, (value) => typeof value === "string" && value.includes(text));
}
