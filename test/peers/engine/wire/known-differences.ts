import { isDeepStrictEqual } from "node:util";
import { SECRET_SIGNATURE, SIGNATURE_KEY } from "@purlin/protocol/values";
import type { Difference } from "./compare.js";

type Rule = (difference: Difference) => boolean;

const at = (pattern: RegExp, { method, field }: Difference) => pattern.test(`${method} ${field}`);
const onlyPulumiSends = (pattern: RegExp): Rule => {
  return (found) => at(pattern, found) && !found.purlin;
};
const onlyPurlinSends = (pattern: RegExp): Rule => {
  return (found) => at(pattern, found) && !found.pulumi;
};
const oneMore = (method: string, { pulumi, purlin, ...found }: Difference) =>
  found.method === method && found.field === "count" && purlin === Number(pulumi) + 1;

/** By the words with which docs/provider-protocol.md lists each. */
export const DOCUMENTED: Record<string, Rule> = {
  "No mapper, loader, resolver or log endpoint is offered": onlyPulumiSends(
    /^handshake \w+Target$|^start PULUMI_LOG_OTLP_ENDPOINT$/,
  ),
  "More values are marked secret": ({ field, pulumi, purlin }) =>
    (field.endsWith(".secret") && purlin === true) ||
    isDeepStrictEqual(purlin, { [SIGNATURE_KEY]: SECRET_SIGNATURE, value: pulumi }),
  "`parallel` has another default": (found) => at(/^(construct|call) parallel$/, found),
  "`Call` has the organization and the secret config keys": onlyPurlinSends(/^call (organization$|configsecretkeys)/),
  "An asset in an `Invoke` has its hash": onlyPurlinSends(/^invoke args\.file\.hash$/),
  "An empty text asset has its `text`": ({ field, pulumi, purlin }) =>
    field.endsWith(".text") && pulumi === undefined && purlin === "",
  "A resource reference has no `name` or `type`": onlyPulumiSends(/\.(base|custom|component|__self__)\.(name|type)$/),
  "The `Read` of an import has empty `properties`": (found) =>
    at(/^read properties$/, found) && found.pulumi === undefined && isDeepStrictEqual(found.purlin, {}),
  "A provider that a run does not need is not started": (found) =>
    found.command === "import" && onlyPulumiSends(/^(start|handshake|getPluginInfo|configure|cancel) count$/)(found),
  "`import` also asks for the schema, and offers views": (found) =>
    found.command === "import" &&
    (["start", "handshake", "getSchema"].some((method) => oneMore(method, found)) ||
      onlyPurlinSends(/^read resourceStatus\w+$/)(found)),
  "A refresh that finds no change sends no `Diff`": (found) =>
    found.command === "quiet refresh" && onlyPulumiSends(/^diff count$/)(found),
  "A forced replacement still gets a `Diff`": (found) =>
    found.command === "new region" &&
    ((/forced|regional/.test(found.subject) && oneMore("diff", found)) ||
      (found.subject === "modern/forced" && oneMore("check", found))),
  "Some deletes come with more `Read` requests": (found) =>
    /update|new region/.test(found.command) && at(/^read count$/, found) && Number(found.purlin) > Number(found.pulumi),
};

/** What Pulumi has added between 3.125 and 3.260. */
const LATER_ADDITIONS = onlyPurlinSends(
  /^\w+ (name|type|resourceStatus\w+)$|^configure (id|urn)$|^invoke preview$|^construct (organization|protect)$|^(handshake|cancel) count$|^start PULUMI_PROJECT$/,
);

export const isNewSincePackagedCli: Rule = (found) =>
  LATER_ADDITIONS(found) || (found.command === "new region" && oneMore("diffConfig", found));
