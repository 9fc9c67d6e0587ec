import type { Urn } from "@purlin/protocol/urn";
import type { PropertyMap } from "@purlin/protocol/values";
import type { ResourceState } from "@purlin/state/snapshot";
import type { PolicyName, PolicyViolation } from "./events.js";

export interface PolicyResource {
  /** Its URN, type, parent, dependencies and options. */
  readonly state: ResourceState;
  readonly name: string;
  /** The inputs, or for `analyzeStack` the outputs. In a preview they may hold unknowns. */
  readonly properties: PropertyMap;
  readonly deleteBeforeReplace?: boolean;
  readonly provider?: {
    readonly urn: Urn;
    readonly type: string;
    readonly name: string;
    readonly properties: PropertyMap;
  };
}

export interface PolicyRemediation extends PolicyName {
  /** The inputs after this remediation and those before it. */
  readonly properties?: PropertyMap;
  /** A warning in place of new inputs, such as that a value is not known yet. */
  readonly diagnostic?: string;
}

/** All the policy packs of a run. A rejection from any method fails the run. */
export interface PolicyGate {
  /** Whether `analyzeStack` can fail the run. */
  readonly hasMandatoryStackPolicy: boolean;
  /** Called after the provider's check, for each resource that the program registers. */
  remediate(resource: PolicyResource): Promise<readonly PolicyRemediation[]>;
  /** Called with the remediated inputs, before the provider is asked to change anything. */
  analyze(resource: PolicyResource): Promise<readonly PolicyViolation[]>;
  /** Called once, when the program's resources are done and before anything is deleted. */
  analyzeStack(resources: readonly PolicyResource[]): Promise<readonly PolicyViolation[]>;
  /** Called once, however the run ends. */
  close(): Promise<void>;
}

/** Starts the packs, side by side with the program. */
export type PolicyLauncher = (engine: {
  readonly address: string;
  readonly onOutput: (stream: "stdout" | "stderr", text: string) => void;
}) => Promise<PolicyGate>;
