// `purlin/automation`: the API of `@pulumi/pulumi/automation`, run in the caller's process.
export type {
  CancelEvent,
  DiagnosticEvent,
  PulumiEvent as EngineEvent,
  OpMap,
  OpType,
  PolicyEvent,
  PreludeEvent,
  PropertyDiff,
  ResOpFailedEvent,
  ResourcePreEvent,
  ResOutputsEvent,
  StartDebuggingEvent,
  StdoutEngineEvent,
  StepEventMetadata,
  StepEventStateMetadata,
  SummaryEvent,
} from "@purlin/display";
export { DiffKind } from "@purlin/display";
export type {
  AuditEntry,
  Grant,
  GrantRequest,
  Member,
  MemberRequest,
  NewToken,
  PolicyInfo,
  Role,
  TokenInfo,
  TokenRequest,
  Trust,
  TrustRequest,
} from "@purlin/state/service-api";
export type { AuditFilter, Group, PolicyRequirement, Team } from "../team/team.js";
export { PulumiCommand, type PulumiCommandOptions } from "./command.js";
export { CommandError, ConcurrentUpdateError, StackAlreadyExistsError, StackNotFoundError } from "./errors.js";
export { LocalWorkspace } from "./local-workspace.js";
export type { InlineProgramArgs, LocalProgramArgs, LocalWorkspaceOptions } from "./local-workspace.js";
export type {
  DestroyOptions,
  GlobalOpts,
  ImportOptions,
  ImportResource,
  InstallOptions,
  ListOptions,
  LoginOptions,
  MigrateOptions,
  PreviewOptions,
  PulumiFn,
  RefreshOptions,
  RemoveOptions,
  RenameOptions,
  UpOptions,
} from "./options.js";
export type * from "./results.js";
export type * from "./settings.js";
export { fullyQualifiedStackName, Stack } from "./stack.js";
export type { StackNode } from "../group/stack-node.js";
export { StackGroup, StackGroupError } from "./stack-group.js";
export type { GroupedStack, StackGroupArgs, StackGroupOptions, StackGroupResult } from "./stack-group.js";
export type { Workspace } from "./workspace.js";
