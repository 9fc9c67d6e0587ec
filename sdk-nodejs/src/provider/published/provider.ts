// The provider interface of `@pulumi/pulumi`. Values are as on the wire, with secrets in their signature form.
import type {
  CheckFailure,
  CheckResult,
  CreateResult,
  DiffResult,
  ReadResult,
  UpdateResult,
} from "../../dynamic/types.js";
import type { Input, Inputs } from "../../output/index.js";
import type { ComponentResourceOptions, ID, URN } from "../../resource/index.js";

export type { CheckFailure, CheckResult, CreateResult, DiffResult, ReadResult, UpdateResult };

export interface ConstructResult {
  readonly urn: Input<URN>;
  readonly state: Inputs;
}

export interface InvokeResult {
  readonly outputs?: any;
  readonly failures?: CheckFailure[];
}

export interface ParameterizeResult {
  readonly name: string;
  readonly version: string;
}

/** For providers written on the published SDK. `defineProvider` does more for a new one. */
export interface Provider {
  version?: string;
  /** As JSON text. */
  schema?: string;
  getSchema?: () => Promise<string>;
  parameterizeArgs?: (args: string[]) => Promise<ParameterizeResult>;
  parameterizeValue?: (name: string, version: string, value: string) => Promise<ParameterizeResult>;
  check?: (urn: URN, olds: any, news: any) => Promise<CheckResult>;
  diff?: (id: ID, urn: URN, olds: any, news: any) => Promise<DiffResult>;
  create?: (urn: URN, inputs: any) => Promise<CreateResult>;
  read?: (id: ID, urn: URN, props?: any) => Promise<ReadResult>;
  update?: (id: ID, urn: URN, olds: any, news: any) => Promise<UpdateResult>;
  delete?: (id: ID, urn: URN, props: any) => Promise<void>;
  invoke?: (token: string, inputs: any) => Promise<InvokeResult>;
  construct?: (
    name: string,
    type: string,
    inputs: Inputs,
    options: ComponentResourceOptions,
  ) => Promise<ConstructResult>;
  call?: (token: string, inputs: Inputs) => Promise<InvokeResult>;
  cancel?: () => Promise<void>;
}
