import { RpcCode, RpcError } from "@purlin/protocol/rpc";
import { didYouMean } from "@purlin/support";
import { memberToken } from "../definition.js";
import { formerTypesOf, type PackageSchema } from "./schema.js";

export interface Member<Code, Schema> {
  /** Today's, also when it was asked for by an earlier one. */
  readonly token: string;
  readonly code: Code;
  readonly schema: Schema;
}

/** Pairs one kind of a provider's members with their schemas, by token. */
export class Members<Code, Schema extends object> {
  readonly #byToken = new Map<string, Member<Code, Schema>>();
  readonly #missing: string;

  constructor(
    { name }: PackageSchema,
    kind: string,
    codeByKey: Readonly<Record<string, Code>> = {},
    schemaByToken: Readonly<Record<string, Schema>> = {},
  ) {
    this.#missing = `The provider ${name} has no ${kind}`;
    for (const [key, code] of Object.entries(codeByKey)) {
      const token = memberToken(name, key);
      const schema = schemaByToken[token];
      if (!schema) throw new Error(`The schema of the provider ${name} does not list the ${kind} ${token}.`);
      this.#byToken.set(token, { token, code, schema });
    }
    // A refresh or a delete still names the type that was saved.
    for (const member of this.#byToken.values()) {
      const unclaimed = formerTypesOf(member.schema).filter((token) => !this.#byToken.has(token));
      for (const token of unclaimed) this.#byToken.set(token, member);
    }
  }

  get(token: string): Member<Code, Schema> {
    const member = this.#byToken.get(token);
    if (member) return member;
    const hint = didYouMean(token, this.#byToken.keys()) ?? "";
    throw new RpcError(RpcCode.invalidArgument, `${this.#missing} ${token}. ${hint}`.trim());
  }
}
