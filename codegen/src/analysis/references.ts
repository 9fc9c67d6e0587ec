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
