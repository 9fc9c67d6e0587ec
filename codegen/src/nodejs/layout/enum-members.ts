import type { EnumType } from "@purlin/schema";
import { enumMemberNames as namesBy, wordForShortName } from "../../analysis/enum-members.js";
import { upperFirst } from "../../text/letter-case.js";
import { identifierName } from "../identifiers.js";

function publishedName(text: string, enumName: string): string {
  const name = wordForShortName(text) ?? identifierName(upperFirst(text)).replace(/_+/g, "_");
  return name.startsWith("_") ? enumName + name : name;
}

export function enumMemberNames(type: EnumType, enumName: string): string[] {
  return namesBy(type, { published: (text) => publishedName(text, enumName), spelled: (words) => words });
}
