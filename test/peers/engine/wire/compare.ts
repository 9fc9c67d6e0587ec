import { isDeepStrictEqual } from "node:util";
import type { Recording, Request } from "./record.js";

export interface Difference {
  readonly command: string;
  readonly method: string;
  /** The plugin, and the resource or function that the request is about. */
  readonly subject: string;
  /** The path of a field, or "count" when the tools sent different numbers of such requests. */
  readonly field: string;
  readonly pulumi: unknown;
  readonly purlin: unknown;
}

const RANDOM_ID = /(?!04da6b54)[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}/g;
const ADDRESS = /^(127\.0\.0\.1:\d+|unix:.*)$/;
/** These go to each process, and how many processes a tool starts is its own affair. */
const ONCE_A_PROCESS = new Set(["start", "handshake", "getPluginInfo", "cancel"]);

/** Takes out what differs between any two runs. */
function steady(value: unknown, key = ""): unknown {
  if (typeof value === "string") {
    if (key === "randomseed") return `${Buffer.from(value, "base64").length} bytes`;
    return ADDRESS.test(value) ? "ADDRESS" : value.replaceAll(RANDOM_ID, "ID");
  }
  if (key === "configsecretkeysList") return (value as string[]).toSorted();
  if (Array.isArray(value)) return value.map((item) => steady(item));
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([name, member]) => [name, steady(member, name)]));
}

/** Requests about one subject keep their order. Those about different subjects race. */
function bySubject(requests: readonly Request[]) {
  const groups = new Map<string, unknown[]>();
  for (const { plugin, method, request } of requests) {
    const name = request.urn?.split("::").at(-1) ?? request.tok ?? (method === "construct" ? request.name : "");
    // Older CLIs do not say which provider they configure.
    const key = `${method} ${plugin}/${method === "configure" ? request.args.region : name}`;
    const group = groups.get(key) ?? [];
    const fields = steady(request);
    const isRepeat = ONCE_A_PROCESS.has(method) && group.some((earlier) => isDeepStrictEqual(earlier, fields));
    groups.set(key, isRepeat ? group : [...group, fields]);
  }
  return groups;
}

function* differingFields(pulumi: any, purlin: any, path: string[]): Iterable<Partial<Difference>> {
  if (isDeepStrictEqual(pulumi, purlin)) return;
  const hasMembers = (value: unknown) => typeof value === "object" && value !== null;
  if (!hasMembers(pulumi) || !hasMembers(purlin)) return yield { field: path.join("."), pulumi, purlin };
  for (const key of Object.keys({ ...pulumi, ...purlin }))
    yield* differingFields(pulumi[key], purlin[key], [...path, key]);
}

/** Where one tool asks more often, the last requests are the ones that were acted on. */
function differencesFromLast(expected: unknown[], actual: unknown[]) {
  return Array.from({ length: Math.min(expected.length, actual.length) }, (_, back) => {
    return [...differingFields(expected.at(-1 - back), actual.at(-1 - back), [])];
  });
}

/** The reads that prove a delete come before, between and after the ones that Pulumi sends too. */
function differencesFromClosest(expected: unknown[], actual: unknown[]) {
  return expected.map((request) => {
    const candidates = actual.map((other) => [...differingFields(request, other, [])]);
    return candidates.toSorted((left, right) => left.length - right.length)[0];
  });
}

export function compareRecordings(pulumi: Recording, purlin: Recording): Difference[] {
  return Object.keys(pulumi).flatMap((command) => {
    const [theirs, ours] = [bySubject(pulumi[command]), bySubject(purlin[command])];
    return [...new Set([...theirs.keys(), ...ours.keys()])].flatMap((key) => {
      const [method, subject] = key.split(" ");
      const [expected, actual] = [theirs.get(key) ?? [], ours.get(key) ?? []];
      const counts = differingFields(expected.length, actual.length, ["count"]);
      const hasExtraReads = method === "read" && actual.length > expected.length;
      const fields = hasExtraReads ? differencesFromClosest(expected, actual) : differencesFromLast(expected, actual);
      return [...counts, ...fields.flat()].map((found) => ({ command, method, subject, ...found }) as Difference);
    });
  });
}
