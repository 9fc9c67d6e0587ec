// Policy packs that stacks must run. The server hands them out, and the CLIs run them.
import type { PolicyInfo, PolicyRequest } from "@purlin/state/service-api";
import { covers, parsePattern } from "./access/patterns.js";
import { hasRole, requireRole } from "./access/rights.js";
import { audit } from "./audit.js";
import type { Call } from "./call.js";
import type { Database } from "./database/tables.js";
import { sha256 } from "./ids.js";
import { Refusal } from "./refusal.js";
import { HOUR } from "./time.js";

const LINK_LIFE = HOUR;
const GZIP_MAGIC = 0x1f8b;

export interface RequiredPolicy extends Omit<PolicyInfo, "stacks"> {
  readonly displayName: string;
  readonly packLocation: string;
}

export interface PackLink {
  readonly name: string;
  readonly versionTag: string;
  readonly expires: string;
}

async function allPolicies(db: Database): Promise<PolicyInfo[]> {
  const columns = ["name", "version", "version_tag as versionTag", "stacks", "config"] as const;
  const rows = await db.selectFrom("policies").select(columns).orderBy("name").execute();
  return rows.map((row) => ({ ...row, config: JSON.parse(row.config) as PolicyInfo["config"] }));
}

export function listPolicies({ db, caller }: Call): Promise<PolicyInfo[]> {
  requireRole(caller, "admin");
  return allPolicies(db);
}

export async function putPolicy(call: Call, name: string, request: PolicyRequest): Promise<PolicyInfo> {
  requireRole(call.caller, "admin");
  const bytes = Buffer.from(request.archive, "base64");
  if (bytes.length < 2 || bytes.readUInt16BE() !== GZIP_MAGIC) throw new Refusal(400, "The archive is not a .tgz.");
  const { config = {} } = request;
  const [stacks, versionTag] = [parsePattern(request.stacks), sha256(bytes).slice(0, 16)];
  const fields = { version_tag: versionTag, stacks, config: JSON.stringify(config), archive: bytes.toString("base64") };
  const { version } = await call.db
    .insertInto("policies")
    .values({ name, version: 1, ...fields })
    .onConflict((conflict) =>
      conflict.column("name").doUpdateSet((row) => ({ ...fields, version: row("policies.version", "+", 1) })),
    )
    .returning("version")
    .executeTakeFirstOrThrow();
  await audit(call, "policy.set", undefined, { name, version, versionTag, stacks });
  return { name, version, versionTag, stacks, config };
}

export async function removePolicy(call: Call, name: string): Promise<void> {
  requireRole(call.caller, "admin");
  const removed = await call.db.deleteFrom("policies").where("name", "=", name).returning("name").executeTakeFirst();
  if (!removed) throw new Refusal(404, `There is no policy pack ${name}.`);
  await audit(call, "policy.remove", undefined, { name });
}

/** Packs are required by a stack's name, so a new name must not be a way out of one. */
export async function refuseEscapeFromPolicy({ db, caller }: Call, from: string, to: string): Promise<void> {
  const escaped = (await allPolicies(db)).find(({ stacks }) => covers(stacks, from) && !covers(stacks, to));
  if (!escaped || hasRole(caller, "admin")) return;
  const problem = `Stack ${from} must run the policy pack ${escaped.name}, and ${to} would not.`;
  throw new Refusal(403, `${problem} Such a rename needs the role admin on every stack.`);
}

const textOf = ({ name, versionTag, expires }: PackLink): string => `${name}/${versionTag}/${expires}`;

/** The Pulumi CLI downloads a pack with no token, so its link is signed and soon ends. */
export async function requiredPolicies({ db, keys, publicUrl }: Call, stack: string): Promise<RequiredPolicy[]> {
  const applying = (await allPolicies(db)).filter(({ stacks }) => covers(stacks, stack));
  return applying.map(({ name, version, versionTag, config }) => {
    const path = textOf({ name, versionTag, expires: String(Date.now() + LINK_LIFE) });
    const packLocation = `${publicUrl}/api/packs/${path}?signature=${keys.sign("pack", path)}`;
    return { name, displayName: name, version, versionTag, config, packLocation };
  });
}

export async function downloadPack({ db, keys }: Call, link: PackLink, signature: unknown): Promise<Buffer> {
  if (!keys.verify("pack", textOf(link), signature) || Number(link.expires) < Date.now()) {
    throw new Refusal(401, "The link to the policy pack is not valid, or has expired. Run the command again.");
  }
  const query = db.selectFrom("policies").select("archive").where("name", "=", link.name);
  const pack = await query.where("version_tag", "=", link.versionTag).executeTakeFirst();
  if (!pack) throw new Refusal(404, "The policy pack has been changed meanwhile. Run the command again.");
  return Buffer.from(pack.archive, "base64");
}
