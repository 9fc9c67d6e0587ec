import { urnName, type Urn } from "@purlin/protocol/urn";
import type { PropertyMap } from "@purlin/protocol/values";
import type { ResourceState } from "@purlin/state/snapshot";
import { UserError } from "../error-codes.js";
import { Halt } from "../run/control.js";
import type { Run } from "../run/run.js";

/** A name is part of every reference to its resource, and cannot be encrypted. One that is saved already may stay. */
export function refuseSecretName({ options, reporter, ledger }: Run, { urn, type }: ResourceState): void {
  const name = urnName(urn);
  if (options.kind !== "update" || !reporter.tracer.holdsSureSecret(name) || ledger.graph.live(urn)) return;
  const error = new UserError(`The name "${name}" of a new ${type} holds a secret, and names are saved in the clear.`, {
    code: "secrets/in-name",
    fix: "Give the resource another name. A config value that is no secret can be set with --plaintext.",
  });
  // With no URN, which would show the name.
  reporter.abort(error);
  throw new Halt();
}

/** The same goes for the name of an output, which has no map around it to take the mark. */
export function refuseSecretOutputNames({ options, reporter, ledger }: Run, urn: Urn, outputs: PropertyMap): void {
  const saved = ledger.graph.live(urn)?.state.outputs ?? {};
  const name = Object.keys(outputs).find((key) => reporter.tracer.holdsSureSecret(key) && !Object.hasOwn(saved, key));
  if (options.kind !== "update" || name === undefined) return;
  const error = new UserError(`The name "${name}" of a new output holds a secret, and names are saved in the clear.`, {
    code: "secrets/in-name",
    fix: "Give the output another name, or put it inside an object, which is then encrypted.",
  });
  reporter.abort(error, urn);
  throw new Halt();
}
