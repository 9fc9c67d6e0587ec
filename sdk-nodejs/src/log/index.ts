import type { Resource } from "../resource/resource.js";
import { currentScope } from "../scope/current.js";
import { sendLog } from "./send.js";
import { subjectOf } from "./subject.js";

/** Whether `error` has been called in this run. */
export function hasErrors(): boolean {
  return currentScope().store.logErrorCount > 0;
}

/** Shown only when debug output is asked for. */
export function debug(msg: string, resource?: Resource, streamId?: number, ephemeral?: boolean): Promise<void> {
  return sendLog(currentScope(), { severity: "debug", message: msg, streamId, ephemeral }, subjectOf(resource));
}

export function info(msg: string, resource?: Resource, streamId?: number, ephemeral?: boolean): Promise<void> {
  return sendLog(currentScope(), { severity: "info", message: msg, streamId, ephemeral }, subjectOf(resource));
}

export function warn(msg: string, resource?: Resource, streamId?: number, ephemeral?: boolean): Promise<void> {
  return sendLog(currentScope(), { severity: "warning", message: msg, streamId, ephemeral }, subjectOf(resource));
}

/** The program goes on, but the run fails. */
export function error(msg: string, resource?: Resource, streamId?: number, ephemeral?: boolean): Promise<void> {
  const scope = currentScope();
  scope.store.logErrorCount++;
  return sendLog(scope, { severity: "error", message: msg, streamId, ephemeral }, subjectOf(resource));
}
