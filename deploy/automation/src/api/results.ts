// What the calls of the Automation API give back.
import type { OpMap } from "@purlin/display";
import type { ConfigMap } from "./settings.js";

export interface OutputValue {
  /** In the clear, also when it is secret. */
  value: any;
  secret: boolean;
}

export type OutputMap = { [key: string]: OutputValue };
export type UpdateKind = "update" | "preview" | "refresh" | "rename" | "destroy" | "import";
export type UpdateResult = "not-started" | "in-progress" | "succeeded" | "failed";
export type RawJSON = string;

/** An entry of a stack's history. */
export interface UpdateSummary {
  kind: UpdateKind;
  startTime: Date;
  message: string;
  environment: { [key: string]: string };
  config: ConfigMap;
  result: UpdateResult;
  endTime: Date;
  version: number;
  Deployment?: RawJSON;
  resourceChanges?: OpMap;
}

export interface PreviewResult {
  stdout: string;
  stderr: string;
  changeSummary: OpMap;
}

export interface RefreshResult {
  stdout: string;
  stderr: string;
  summary: UpdateSummary;
}

export interface UpResult extends RefreshResult {
  outputs: OutputMap;
}

export interface ImportResult extends RefreshResult {
  generatedCode: string;
}

export type DestroyResult = RefreshResult;
export type RenameResult = RefreshResult;

export interface StackSummary {
  name: string;
  current: boolean;
  lastUpdate?: string;
  updateInProgress?: boolean;
  resourceCount?: number;
  url?: string;
}

/** A stack's state, as `stack export` prints it. */
export interface Deployment {
  version: number;
  deployment: any;
}

/** Spelled as in Pulumi. Self-managed backends have no tokens. */
export interface TokenInfomation {
  name: string;
  organization?: string;
  team?: string;
  servicePrincipal?: string;
}

export interface WhoAmIResult {
  user: string;
  url?: string;
  organizations?: string[];
  tokenInformation?: TokenInfomation;
}

export type PluginKind = "analyzer" | "language" | "resource";

export interface PluginInfo {
  name: string;
  path: string;
  kind: PluginKind;
  version?: string;
  size: number;
  installTime: Date;
  lastUsedTime: Date;
  serverURL: string;
}

export interface MigrateResult {
  /** Without any password. */
  backend: string;
  /** The stack's full name there. */
  stack: string;
  /** Whether `Pulumi.<stack>.yaml` was moved to a new key, and must be committed. */
  hasNewKey: boolean;
}
