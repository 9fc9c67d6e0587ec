// The platforms that Pulumi has plugins for, in Node's words.

export interface Platform {
  readonly os: string;
  readonly cpu: string;
}

export const HOST: Platform = { os: process.platform, cpu: process.arch };

export const PLATFORMS: readonly Platform[] = ["darwin", "linux", "win32"].flatMap((os) => {
  return ["arm64", "x64"].map((cpu) => ({ os, cpu }));
});

export function samePlatform(left: Platform, right: Platform): boolean {
  return left.os === right.os && left.cpu === right.cpu;
}

/** Such as `windows-amd64`. */
export function pulumiName({ os, cpu }: Platform): string {
  return `${os === "win32" ? "windows" : os}-${cpu === "x64" ? "amd64" : cpu}`;
}

/** The npm package with a provider's binary for one platform. */
export function platformPackage(npmName: string, { os, cpu }: Platform): string {
  return `${npmName}-${os}-${cpu}`;
}

export function executableName(provider: string): string {
  return `pulumi-resource-${provider}`;
}

export function binaryName(provider: string, { os }: Platform): string {
  return executableName(provider) + (os === "win32" ? ".exe" : "");
}
