/** Lays out TypeScript or JavaScript for people to read. */
export async function formatCode(code: string, options: { readonly printWidth?: number } = {}): Promise<string> {
  const { format } = await import("prettier/standalone");
  const plugins = [await import("prettier/plugins/babel"), await import("prettier/plugins/estree")];
  return format(code, { ...options, parser: "babel-ts", plugins });
}
