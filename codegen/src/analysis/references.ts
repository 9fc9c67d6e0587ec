import { walkProperties, walkSide, type ForeignMember, type LeafVisitor, type PackageModel } from "@purlin/schema";

/** Each mention of a member of another package. Those of `pulumi` itself are left out: the runtime has them. */
export function foreignMembers(model: PackageModel): ForeignMember[] {
  const members: ForeignMember[] = [];
  const collect: LeafVisitor = (leaf) => {
    if (leaf.kind === "foreign" && leaf.target.package !== "pulumi") members.push(leaf.target);
  };
  walkSide(model, "input", collect);
  walkSide(model, "output", collect);
  for (const { properties } of model.objects) walkProperties(properties, collect);
  return members;
}

/** Without a package's schema, the token tells: bridged providers repeat the name, as in `s3/bucket:Bucket`. */
export function guessModule(token: string): { readonly module: string; readonly isBridged: boolean } {
  const [owner = "", module = "", name = ""] = token.split(":");
  if (owner === "kubernetes") return { module: module.replace(/\.[^/]*/, ""), isBridged: false };
  const segments = module.split("/");
  const isBridged = segments.length > 1 && segments.at(-1)!.toLowerCase() === name.toLowerCase();
  const path = (isBridged ? segments.slice(0, -1) : segments).join("/");
  return { module: path === "index" || owner === "pulumi" ? "" : path, isBridged };
}
