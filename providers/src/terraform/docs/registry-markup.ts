// What a page may hold that makes no sense once it is cut into descriptions, or outside the registry's site.

const FENCED_CODE = /(^[ \t]*```[^]*?^[ \t]*```)/m;
const LINK_DEFINITION = /^ {0,3}\[([^[\]\n]+)\]:[ \t]*\n?[ \t]*(\S+).*$/gm;
/** Code comes first, so that an index such as `rule[0][1]` is passed over. */
const REFERENCE_LINK = /`[^`\n]*`|\[([^[\]]+)\]\[([^[\]\n]*)\]/g;
/** The registry shows a paragraph that starts with one of these arrows in a box. */
const CALLOUT = /^[~!-]> ?/gm;

export function asPlainMarkdown(page: string): string {
  const parts = page.split(FENCED_CODE);
  const isProse = (_: string, index: number): boolean => index % 2 === 0;
  const definitions = parts.filter(isProse).flatMap((prose) => [...prose.matchAll(LINK_DEFINITION)]);
  const addresses = new Map(definitions.map(([, label, address]) => [label!.toLowerCase(), address!]));

  function inlineLink(written: string, text: string | undefined, label: string): string {
    const address = text && addresses.get((label || text).toLowerCase());
    return address ? `[${text}](${address})` : written;
  }

  const plain = parts.map((part, index) => {
    if (!isProse(part, index)) return part;
    return part.replace(LINK_DEFINITION, "").replace(REFERENCE_LINK, inlineLink).replace(CALLOUT, "> ");
  });
  return plain.join("");
}
