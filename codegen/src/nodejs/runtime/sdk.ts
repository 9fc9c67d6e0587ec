// The part of the SDK that generated code calls. Purlin and @pulumi/pulumi both have it.

export type Values = Record<string, unknown>;

export interface Options {
  readonly id?: unknown;
  readonly urn?: unknown;
}

export interface Output {
  apply(transform: (value: unknown) => unknown): Output;
  promise(withUnknowns: boolean): Promise<unknown>;
  readonly isKnown: Promise<boolean>;
  readonly isSecret: Promise<boolean>;
}

export type PackageRef = Promise<string | undefined> | undefined;

type Invoke<Result> = (token: string, args: Values, opts: Options, packageRef: PackageRef) => Result;

export interface Sdk {
  output(value: unknown): Output;
  secret(value: unknown): Output;
  mergeOptions(first: object, second: object): Options;
  readonly Output: { isInstance(value: unknown): value is Output };
  readonly Resource: { isInstance(value: unknown): boolean };
  readonly Config: new (name: string) => { get(key: string): string | undefined; getObject(key: string): unknown };
  readonly log: { warn(message: string): unknown };
  readonly runtime: {
    readonly invoke: Invoke<Promise<unknown>>;
    readonly invokeSingle: Invoke<Promise<unknown>>;
    readonly invokeOutput: Invoke<Output>;
    readonly invokeSingleOutput: Invoke<Output>;
    call(token: string, args: Values, self: object, packageRef: PackageRef): Output;
    registerPackage(args: object): Promise<string | undefined>;
    registerResourceModule(owner: string, module: string, registration: object): void;
    registerResourcePackage(owner: string, registration: object): void;
  };
}
