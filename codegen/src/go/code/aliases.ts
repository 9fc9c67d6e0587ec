// A package whose members are declared in a hidden one, since its module and another use each other's types.
import type { PackageMember } from "@purlin/schema";
import { GoFile } from "../file.js";
import type { Layout } from "../layout/index.js";
import { writeMember } from "./member.js";
import { TypeSpeller } from "./type-speller.js";

interface Declared {
  readonly keyword: string;
  readonly name: string;
  readonly comment: string;
}

const EXPORTED = /^(type|func) (\p{Lu}[^\s(]*)/u;

/** In the same order under every layout. */
function declaredBy(member: PackageMember, layout: Layout): Declared[] {
  const file = new GoFile(layout.packages.of(member));
  writeMember(new TypeSpeller(file, layout), member);
  const declared = file.declarations.flatMap(({ code, comment }) => {
    const [, keyword, name] = EXPORTED.exec(code) ?? [];
    return name ? [{ keyword: keyword === "func" ? "var" : "type", name, comment }] : [];
  });
  const values = member.kind === "enum" ? member.values : [];
  return [...declared, ...values.map((value) => ({ keyword: "const", name: layout.names.of(value), comment: "" }))];
}

/** `separate` has the names that programs use, and the speller's layout those of the hidden package. */
export function writeAliases({ file, layout }: TypeSpeller, members: readonly PackageMember[], separate: Layout): void {
  for (const member of members) {
    const hidden = declaredBy(member, layout);
    declaredBy(member, separate).forEach(({ keyword, name, comment }, index) => {
      file.add(`${keyword} ${name} = ${file.nameIn(layout.packages.of(member), hidden[index]!.name)}`, comment);
    });
  }
}
