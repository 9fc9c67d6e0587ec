// The user's own npm does all that touches a registry, so their settings and credentials apply as they are.
import { join } from "node:path";
import { describeExit, findExecutable, runSupervised, type FinishedProcess } from "@purlin/support/processes";
import { UserError } from "../error-codes.js";

export interface NpmContext {
  readonly dir: string;
  readonly env: NodeJS.ProcessEnv;
  readonly registry?: string;
}

const FIXES: [RegExp, string][] = [
  [/\b(ENEEDAUTH|E401|E403)\b/, "Run `npm login` for that registry, and check that you may publish under this name."],
  [/\bEOTP\b/, "Put the one-time password in NPM_CONFIG_OTP."],
];

export class Npm {
  constructor(
    private readonly context: NpmContext,
    private readonly packageName: string,
  ) {}

  async publishedVersions(): Promise<string[]> {
    const result = await this.run(["view", this.packageName, "versions", "--json", "--prefer-online"]);
    if (result.code !== 0 && /\bE404\b/.test(result.stdout + result.stderr)) return [];
    const listed = this.output("list the published versions", result);
    return listed.trim() === "" ? [] : [JSON.parse(listed) as string | string[]].flat();
  }

  /** Writes the tarball of a folder, or of `NAME@VERSION`, into `destination`. */
  async pack(what: string, destination: string): Promise<string> {
    const result = await this.run(["pack", what, "--pack-destination", destination, "--loglevel", "error"]);
    return join(destination, this.output(`pack ${what}`, result).trim().split("\n").at(-1)!);
  }

  async publish(tarball: string, flags: readonly string[]): Promise<void> {
    this.output("publish", await this.run(["publish", tarball, "--loglevel", "error", ...flags]));
  }

  private registryFlags(): string[] {
    const { registry } = this.context;
    const scope = /^@[^/]+/.exec(this.packageName)?.[0];
    // A registry that .npmrc sets for the scope would win over --registry alone.
    return registry ? [`--registry=${registry}`, ...(scope ? [`--${scope}:registry=${registry}`] : [])] : [];
  }

  private run(args: readonly string[]): Promise<FinishedProcess> {
    const { dir, env } = this.context;
    const npm = findExecutable("npm", env);
    if (!npm)
      throw new UserError("npm is not on the PATH.", { code: "package/no-npm", fix: "Install Node.js with npm." });
    const flags = ["--ignore-scripts", "--no-update-notifier", ...this.registryFlags()];
    return runSupervised(npm, [...args, ...flags], { cwd: dir, env });
  }

  private output(action: string, result: FinishedProcess): string {
    if (result.code === 0) return result.stdout;
    const said = result.stderr
      .split("\n")
      .filter((line) => line.trim() && !/^npm \w+!?\s+at |A complete log/.test(line));
    throw new UserError(`npm could not ${action}: it ${describeExit(result)}.\n${said.join("\n")}`, {
      code: "package/npm-failed",
      fix:
        FIXES.find(([pattern]) => pattern.test(result.stderr))?.[1] ?? "Check the registry's address and the network.",
    });
  }
}
