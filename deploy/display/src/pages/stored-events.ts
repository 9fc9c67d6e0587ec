// From Pulumi's JSON, which both CLIs send to a server, back to the engine's events.
import type { EnforcementLevel, PolicyName } from "@purlin/engine/events";
import type { JsonObject } from "@purlin/support";
import type { EngineEvent } from "../model.js";
import { asObject, asProperties, asText, asUrn } from "./stored-json.js";
import type { StoredSteps } from "./stored-steps.js";

const PULUMI_COLOUR = /<\{%[\w ]{0,30}%\}>/g;
const SEVERITIES = ["debug", "info", "warning", "error"] as const;
const LEVELS: readonly EnforcementLevel[] = ["advisory", "mandatory", "remediate", "disabled"];

function messageIn({ message }: JsonObject): string {
  return asText(message).replace(PULUMI_COLOUR, "");
}

function diagnostic(fields: JsonObject): EngineEvent {
  const severity = SEVERITIES.find((known) => known === fields.severity) ?? "info";
  const ephemeral = fields.ephemeral === true;
  return { type: "diagnostic", severity, ephemeral, urn: asUrn(fields.urn), message: messageIn(fields) };
}

function policyName(fields: JsonObject): PolicyName {
  return { policyName: asText(fields.policyName), packName: asText(fields.policyPackName) };
}

function violation(fields: JsonObject): EngineEvent {
  const enforcementLevel = LEVELS.find((known) => known === fields.enforcementLevel) ?? "advisory";
  const urn = asUrn(fields.resourceUrn);
  return { type: "policy-violation", ...policyName(fields), enforcementLevel, urn, message: messageIn(fields) };
}

function remediation(fields: JsonObject): EngineEvent[] {
  const urn = asUrn(fields.resourceUrn);
  const sides = { before: asProperties(fields.before), after: asProperties(fields.after) };
  return urn ? [{ type: "policy-remediation", ...policyName(fields), ...sides, urn }] : [];
}

export function metadataIn(payload: unknown): JsonObject {
  return asObject(asObject(payload).metadata);
}

/** Nothing for an event that no display shows. */
export function readStoredEvent(event: JsonObject, steps: StoredSteps): EngineEvent[] {
  if (event.resourcePreEvent) return steps.start(metadataIn(event.resourcePreEvent));
  if (event.resOutputsEvent) return steps.finish(metadataIn(event.resOutputsEvent));
  if (event.resOpFailedEvent) {
    return steps.fail(metadataIn(event.resOpFailedEvent), asObject(event.resOpFailedEvent).status === 1);
  }
  if (event.diagnosticEvent) return [diagnostic(asObject(event.diagnosticEvent))];
  if (event.stdoutEvent) return [diagnostic(asObject(event.stdoutEvent))];
  if (event.errorEvent) return [diagnostic({ severity: "error", message: asObject(event.errorEvent).error })];
  if (event.policyEvent) return [violation(asObject(event.policyEvent))];
  return event.policyRemediationEvent ? remediation(asObject(event.policyRemediationEvent)) : [];
}
