// Names and versions as Python's installers spell them.

const PRERELEASES: Readonly<Record<string, string>> = { alpha: "a", a: "a", beta: "b", b: "b", rc: "rc" };
const TAGS = /^(?:(alpha|beta|a|b|rc)\.?(\d+)(?:\.|$))?(?:dev\.?(\d+)(?:\.|$))?(?:post\.?(\d+)(?:\.|$))?(.*)$/;

/** A semantic version in Python's form. What Python has no tag for goes after a plus sign. */
export function pythonVersion(version: string): string {
  const [, release = "", prerelease = "", build = ""] = /^([^-+]*)-?([^+]*)\+?(.*)$/.exec(version)!;
  const [, kind, number, dev, post, rest = ""] = TAGS.exec(prerelease)!;
  const tags = [
    kind && PRERELEASES[kind]! + Number(number),
    post && `.post${Number(post)}`,
    dev && `.dev${Number(dev)}`,
  ];
  const local = `${rest}.${build}`.toLowerCase().split(/[.-]/).filter(Boolean).join(".");
  return release + tags.filter(Boolean).join("") + (local && `+${local}`);
}

/** They take `pulumi_aws` and `Pulumi-AWS` for one name. */
export function normalName(name: string): string {
  return name.toLowerCase().replace(/[-_.]+/g, "-");
}
