// A plugin serves only programs that were written for its own major version.

/** What the versions that can stand in for one another share. As in npm's `^`, leading zeros do not count. */
export function releaseLine(version: string): string | undefined {
  const [, major, minor, patch] = /^v?(\d+)\.(\d+)\.(\d+)/.exec(version) ?? [];
  if (major !== "0") return major;
  if (minor !== "0") return `0.${minor}`;
  // A package with no version is 0.0.0.
  return patch === "0" ? undefined : `0.0.${patch}`;
}

/** Engines check the settings of the providers that a program asks for, and never of those that only the state has. */
export function refusalOf(plugin: { name: string; version: string }, asked: unknown): string | undefined {
  if (typeof asked !== "string") return undefined;
  const [ownLine, askedLine] = [releaseLine(plugin.version), releaseLine(asked)];
  if (!ownLine || !askedLine || ownLine === askedLine) return undefined;
  return (
    `The program asks for version ${asked} of the provider ${plugin.name}, but the plugin that was found is ` +
    `${plugin.version}, which is another major version. Install the package in the version that the program needs.`
  );
}
