// What is known of a provider's members beyond its schema, which often has no descriptions.
import type { MemberSchema } from "../schema/shapes.js";
import { withoutPrefix } from "../schema/tokens.js";
import { DocsPage } from "./page.js";

export type PageKind = "resources" | "data-sources";

export interface ProviderDocs {
  /** The Markdown of the first of these pages that there is. A name has no extension. */
  readonly page?: (kind: PageKind, names: readonly string[]) => string | undefined;
  /** The Markdown of the page of the provider's settings. */
  readonly indexPage?: string;
  /** Where the registry shows these docs, with no final slash. */
  readonly address?: string;
}

export interface MemberDocs {
  readonly description: string | undefined;
  readonly page: DocsPage | undefined;
}

interface NamedMember {
  readonly kind: PageKind;
  readonly token: string;
  /** What the provider's names start with. */
  readonly prefix: string;
}

export function memberDocs(docs: ProviderDocs, member: MemberSchema, { kind, token, prefix }: NamedMember): MemberDocs {
  const bareName = withoutPrefix(member.name, prefix);
  const markdown = docs.page?.(kind, [bareName, member.name]);
  const page = markdown === undefined ? undefined : new DocsPage(markdown, member.shape);
  const told = page?.description ?? "";
  const headingAt = told.search(/^## /m);
  const [overview, examples] = headingAt < 0 ? [told] : [told.slice(0, headingAt).trim(), told.slice(headingAt)];
  const link = docs.address && `See [\`${member.name}\`](${docs.address}/${kind}/${bareName}) in the registry.`;
  const importSection = kind === "resources" ? page?.importSection(token) : undefined;
  const paragraphs = [overview || member.description, link, examples, importSection];
  return { description: paragraphs.filter(Boolean).join("\n\n") || undefined, page };
}
