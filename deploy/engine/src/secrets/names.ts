import { urnName } from "@purlin/protocol/urn";
import type { ResourceState } from "@purlin/state/snapshot";
import { UserError } from "../error-codes.js";
import { Halt } from "../run/control.js";
import type { Run } from "../run/run.js";

/** A name is part of every reference to its resource, and cannot be encrypted. One that is saved already may stay. */
export function refuseSecretName({ options, reporter, ledger }: Run, { urn, type }: ResourceState): void {
  const name = urnName(urn);
  if (options.kind !== "update" || !reporter.tracer.holdsConfigSecret(name) || ledger.graph.live(urn)) return;
  const error = new UserError(`The name "${name}" of a new ${type} holds a secret, and names are saved in the clear.`, {
    code: "secrets/in-name",
    fix: "Give the resource another name, or set that config value with --plaintext.",
  });
  // With no URN, which would show the name.
  reporter.abort(error);
  throw new Halt();
}
