// The user's own npm does all that touches a registry, so their settings and credentials apply as they are.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describeExit, findExecutable, runSupervised, type FinishedProcess } from "@purlin/support/processes";
import { UserError } from "../error-codes.js";

export interface NpmContext {
  readonly dir: string;
  readonly env: NodeJS.ProcessEnv;
}

/** Settings of npm, by their names in .npmrc. */
export type NpmSettings = Readonly<Record<string, unknown>>;

const FIXES: [RegExp, string][] = [
  [/\b(ENEEDAUTH|E401|E403)\b/, "Run `npm login` for that registry, and check that you may publish under this name."],
  [/\bEOTP\b/, "Put the one-time password in NPM_CONFIG_OTP."],
  [/\b(E404|ETARGET)\b/, "Publish that package first, or correct its name and range."],
];
/** Settings that would change what npm does or prints for us. */
const OUR_SETTINGS = ["--no-update-notifier", "--loglevel=error", "--global=false"];

function runNpm(args: readonly string[], { dir, env }: NpmContext): Promise<FinishedProcess> {
  const npm = findExecutable("npm", env);
  if (!npm)
    throw new UserError("npm is not on the PATH.", { code: "package/no-npm", fix: "Install Node.js with npm." });
  return runSupervised(npm, [...args, ...OUR_SETTINGS], { cwd: dir, env });
}

function outputOf(action: string, result: FinishedProcess): string {
  if (result.code === 0) return result.stdout.trim();
  const said = result.stderr.split("\n").filter((line) => line.trim() && !/^npm \w+!?\s+at |A complete log/.test(line));
  throw new UserError(`npm could not ${action}: it ${describeExit(result)}.\n${said.join("\n")}`, {
    code: "package/npm-failed",
    fix: FIXES.find(([pattern]) => pattern.test(result.stderr))?.[1] ?? "Check the registry's address and the network.",
  });
}

/** In a workspace, npm reads the .npmrc at its root. */
async function projectSettings(context: NpmContext): Promise<string> {
  const root = outputOf("find its project", await runNpm(["prefix"], context));
  const files = [...new Set([root, context.dir])].map((folder) => join(folder, ".npmrc")).filter(existsSync);
  return files.map((file) => readFileSync(file, "utf8")).join("\n");
}

export class Npm {
  private constructor(
    private readonly context: NpmContext,
    /** An empty project with a copy of the author's .npmrc, in which every command runs. */
    readonly project: string,
    private readonly flags: readonly string[],
  ) {}

  /** The .npmrc of the provider's own folder counts too, and wins over that of the working folder. */
  static async open(context: NpmContext, project: string, providerFolder = context.dir): Promise<Npm> {
    const folders = [...new Set([context.dir, providerFolder])];
    const [globalConfig, ...settings] = await Promise.all([
      // Its default place moves with --prefix.
      runNpm(["config", "get", "globalconfig", "--workspaces=false"], context),
      ...folders.map((dir) => projectSettings({ ...context, dir })),
    ]);
    mkdirSync(project, { recursive: true });
    writeFileSync(join(project, ".npmrc"), settings.join("\n"), { mode: 0o600 });
    const flags = [`--prefix=${project}`, `--globalconfig=${outputOf("read its settings", globalConfig)}`];
    return new Npm(context, project, flags);
  }

  /** The same npm, with settings that win over all others. */
  with(settings: NpmSettings): Npm {
    const given = Object.entries(settings).filter(([, value]) => value !== undefined);
    return new Npm(this.context, this.project, [
      ...this.flags,
      ...given.map(([name, value]) => `--${name}=${String(value)}`),
    ]);
  }

  async settings(): Promise<NpmSettings> {
    return JSON.parse(outputOf("read its settings", await this.run(["config", "list", "--json"]))) as NpmSettings;
  }

  /** One field of each version that fits `NAME@RANGE`. A range, unlike a bare name, does not depend on any tag. */
  async view(spec: string, field: string): Promise<string[]> {
    const result = await this.run(["view", spec, field, "--json", "--prefer-online"]);
    if (result.code !== 0 && /\bE404\b/.test(result.stdout + result.stderr)) return [];
    const listed = outputOf("list the published versions", result);
    return listed === "" ? [] : [JSON.parse(listed) as string | string[]].flat();
  }

  /** Writes the tarball of `NAME@VERSION` into `destination`, and gives its path. */
  async download(spec: string, destination: string): Promise<string> {
    const args = [
      "pack",
      spec,
      `--pack-destination=${destination}`,
      "--ignore-scripts",
      "--json=false",
      "--dry-run=false",
    ];
    return join(
      destination,
      outputOf(`download ${spec}`, await this.run(args))
        .split("\n")
        .at(-1)!,
    );
  }

  /** Installs what the project's package.json lists, as a user would. */
  async install(): Promise<void> {
    const whole = [
      "--include=optional",
      "--include=peer",
      "--bin-links",
      "--package-lock-only=false",
      "--dry-run=false",
    ];
    outputOf(
      "install the package",
      await this.run(["install", ...whole, "--no-audit", "--no-fund", "--no-package-lock"]),
    );
  }

  async publish(tarball: string): Promise<void> {
    outputOf("publish", await this.run(["publish", tarball, "--ignore-scripts"]));
  }

  private run(args: readonly string[]): Promise<FinishedProcess> {
    return runNpm([...args, ...this.flags], this.context);
  }
}
