const ORDINARY_WORD = /^[A-Z]?[a-z]\w*$/;

export function upperFirst(text: string): string {
  const upper = text.charAt(0).toUpperCase();
  return upper.length === 1 ? upper + text.slice(1) : text;
}

/** Pulumi's rule, which lowers everything before the first lower-case letter: `DNSZone` becomes `dnszone`. */
export function camelCase(text: string): string {
  if (ORDINARY_WORD.test(text)) return text.charAt(0).toLowerCase() + text.slice(1);
  const joined = text.replace(/-(.?)/g, (_, next: string) => next.toUpperCase());
  return joined.replace(/^\P{Ll}+/u, (start) => start.toLowerCase());
}
