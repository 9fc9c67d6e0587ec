import type { PackageMember } from "@purlin/schema";
import { writeEnum } from "./enums.js";
import { writeFunction } from "./function.js";
import { writeObject } from "./objects.js";
import { writeResource } from "./resource.js";
import type { TypeSpeller } from "./type-speller.js";

export function writeMember(types: TypeSpeller, member: PackageMember): void {
  if (member.kind === "resource") writeResource(types, member);
  else if (member.kind === "function") writeFunction(types, member);
  else if (member.kind === "object") writeObject(types, member);
  else writeEnum(types, member);
}
