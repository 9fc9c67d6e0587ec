import type { PropertyMap } from "@purlin/protocol/values";

/** Types whose objects live at their `path`, where a second create writes over the first. */
export const NAMED = "lab:index:Named";
/** Its ID is a digest of its `value`, and a read does not find it once that has changed, as with `local_file`. */
export const HASHED = "lab:index:Hashed";
/** As `HASHED`, but a read only asks whether something is at the path. */
export const UNCHECKED = "lab:index:Unchecked";
export const NAMELESS = "lab:index:Nameless";

const digest = ({ value }: PropertyMap) => `9f${Buffer.from(String(value as string)).toString("hex")}`;

export const ID_RULES: Record<string, (inputs: PropertyMap) => string> = {
  [NAMED]: ({ path }) => String(path as string),
  [HASHED]: digest,
  [UNCHECKED]: digest,
  [NAMELESS]: () => "none",
};

/** The key of the object that a request is about. Only for `NAMED` does the ID say where that is. */
export function addressOf(region: unknown, type: string, id: string, known: PropertyMap): string {
  if (!ID_RULES[type]) return id;
  return `${String(region)}/${type === NAMED ? id : String(known.path as string)}`;
}
