// These types must stay assignable to and from those of `@pulumi/pulumi`, so they have the same shapes.
import type { Resource } from "../resource/resource.js";
import type { Output } from "./index.js";

// It is declared beside its constructor, so that it is one symbol, which users' declaration files can name.
export type { Output };

/** A value that may be given plainly, as a promise, or as an Output. */
export type Input<T> = T | Promise<T> | OutputInstance<T>;

export type Inputs = Record<string, Input<any>>;

export interface OutputInstance<T> {
  /**
   * Derives a new Output, which keeps this one's dependencies and secrecy.
   * In a preview `func` is not called if the value is not known yet.
   */
  apply<U>(func: (t: T) => Promise<U>): Output<U>;
  apply<U>(func: (t: T) => OutputInstance<U>): Output<U>;
  apply<U>(func: (t: T) => U): Output<U>;

  /** Always throws in a program, because the value does not exist yet. Use `apply`. */
  get(): T;

  /** @internal */
  promise(withUnknowns?: boolean): Promise<T>;
  /** @internal */
  readonly isKnown: Promise<boolean>;
  /** @internal */
  readonly isSecret: Promise<boolean>;
  /** @internal */
  resources(): Set<Resource>;
  /** @internal */
  allResources?(): Promise<Set<Resource>>;
}

type Resources = Set<Resource> | Resource[] | Resource;

export interface OutputConstructor {
  create<T>(val: Input<T>): Output<Unwrap<T>>;
  create<T>(val: Input<T> | undefined): Output<Unwrap<T | undefined>>;
  isInstance<T>(obj: any): obj is Output<T>;

  /** @internal Some published packages build Outputs from their parts. */
  new <T>(
    resources: Resources,
    value: Promise<T>,
    isKnown: Promise<boolean>,
    isSecret: Promise<boolean>,
    allResources?: Promise<Resources>,
  ): Output<T>;
}

type Atom = Function | string | number | boolean | undefined | null;

/** `T` with every promise and Output in it, at any depth, replaced by its value. */
export type Unwrap<T> =
  T extends Promise<infer Promised>
    ? UnwrapSimple<Promised>
    : T extends OutputInstance<infer Produced>
      ? UnwrapSimple<Produced>
      : UnwrapSimple<T>;

export type UnwrapSimple<T> = T extends Atom
  ? T
  : T extends Resource
    ? T
    : T extends [any, ...any[]]
      ? UnwrappedObject<T>
      : T extends Array<infer Element>
        ? UnwrappedArray<Element>
        : T extends object
          ? UnwrappedObject<T>
          : never;

export type UnwrappedArray<T> = Array<Unwrap<T>>;

export type UnwrappedObject<T> = { [Key in keyof T]: Unwrap<T[Key]> };

type DataKeys<T> = { [Key in keyof T]: T[Key] extends Function ? never : Key }[keyof T];

type IsAny<T> = (T extends never ? true : false) extends false ? false : true;

// oxlint-disable-next-line typescript/no-wrapper-object-types -- a mapped type leaves `string` itself as it is
type StringMembers = String;

/** The properties of `T`, each as an Output. */
export type Lifted<T> = T extends string
  ? LiftedObject<StringMembers, DataKeys<StringMembers>>
  : T extends Array<infer Element>
    ? LiftedArray<Element>
    : T extends object
      ? LiftedObject<T, DataKeys<T>>
      : {};

export type LiftedObject<T, Keys extends keyof T> = {
  [Key in Keys]: IsAny<T[Key]> extends true
    ? Output<any>
    : T[Key] extends OutputInstance<infer Produced>
      ? Output<Produced>
      : T[Key] extends Promise<infer Promised>
        ? Output<Promised>
        : Output<T[Key]>;
};

export type LiftedArray<T> = {
  readonly length: Output<number>;
  readonly [index: number]: Output<T>;
};
