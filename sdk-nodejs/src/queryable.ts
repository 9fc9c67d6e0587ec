import type { OutputInstance } from "./output/types.js";
import type { Resource } from "./resource/resource.js";

/** A resource's properties as plain values, as policies and tests see them. */
export type ResolvedResource<T extends Resource> = Omit<Resolved<T>, "urn" | "getProvider">;

/** `T` with each promise and Output replaced by its value. A property that may be `undefined` is optional. */
export type Resolved<T> =
  T extends Promise<infer Promised>
    ? ResolvedValue<Promised>
    : T extends OutputInstance<infer Produced>
      ? ResolvedValue<Produced>
      : ResolvedValue<T>;

type ResolvedValue<T> = T extends string | number | boolean | undefined | null
  ? T
  : T extends Array<infer Element>
    ? Array<Resolved<Element>>
    : T extends Function
      ? never
      : T extends object
        ? WithOptionals<{ [Key in keyof T]: Resolved<T[Key]> }>
        : never;

type WithOptionals<T> = { [Key in keyof T as undefined extends T[Key] ? never : Key]: T[Key] } & {
  [Key in keyof T as undefined extends T[Key] ? Key : never]?: T[Key];
};
