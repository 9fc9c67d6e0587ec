import { resolve } from "node:path";
import { ensurePlugins, installPlugin, projectPlugins, type DownloadProgress } from "@purlin/packaging/plugins";
import { UserError } from "../../error-codes.js";
import { defineCommand, flag, type Context } from "../../kit/index.js";
import { workspaceFor } from "../../kit/workspace.js";
import { formatBytes } from "./sizes.js";

const PROGRESS_INTERVAL_MS = 2000;

function progressPrinter(context: Context): (progress: DownloadProgress) => void {
  let printedAt = 0;
  return ({ plugin, phase, receivedBytes, totalBytes }) => {
    if (phase === "done") context.notice(`Installed the ${plugin}.`);
    if (phase !== "downloading" || Date.now() - printedAt < PROGRESS_INTERVAL_MS) return;
    printedAt = Date.now();
    const total = totalBytes ? ` of ${formatBytes(totalBytes)}` : "";
    context.notice(`Downloading the ${plugin}: ${formatBytes(receivedBytes)}${total}`);
  };
}

function usage(problem: string): UserError {
  return new UserError(problem, {
    code: "cli/usage",
    fix: "Write it like `purlin plugin install resource random 4.16.0`.",
  });
}

export const command = defineCommand({
  description:
    "With no arguments, it installs the providers that the project's packages ask for. With no version, the newest release.",
  args: "[KIND] [NAME] [VERSION]",
  flags: {
    server: flag.string("Where to download from: an http(s), github:// or gitlab:// URL", { value: "URL" }),
    file: flag.string("Install this .tar.gz, executable or folder instead", { short: "f", value: "PATH" }),
    checksum: flag.string("The SHA-256 that the archive must have", { value: "HEX" }),
    reinstall: flag.boolean("Install it even if it is there already"),
    exact: flag.boolean("Versions always match exactly", { hidden: true }),
  },
  examples: [
    "purlin plugin install",
    "purlin plugin install resource random 4.16.0",
    "purlin plugin install resource shop 1.0.0 --file shop.tar.gz",
  ],
  async run({ args: [kind, name, version], flags }, context) {
    const { env, cwd } = context;
    let installedAny = false;
    const print = progressPrinter(context);
    const onProgress = (progress: DownloadProgress): void => {
      installedAny = true;
      print(progress);
    };
    const options = { env, reinstall: flags.reinstall, onProgress };
    if (kind === undefined) {
      if (flags.server || flags.file || flags.checksum)
        throw usage("--server, --file and --checksum need a plugin's kind and name.");
      const { project } = workspaceFor(context);
      await ensurePlugins({ ...options, projectDir: project.dir, project }, await projectPlugins(project, env));
      if (!installedAny) context.notice("The project has all the plugins that it needs.");
      return;
    }
    if (name === undefined) throw usage("Give the plugin's kind and its name.");
    if (flags.server && flags.file) throw usage("Give either --server or --file.");
    const wanted = {
      kind,
      name,
      version,
      downloadUrl: flags.server,
      file: flags.file && resolve(cwd, flags.file),
      checksum: flags.checksum,
    };
    const plugin = await installPlugin({ ...options, projectDir: cwd }, wanted);
    if (!installedAny)
      context.notice(
        `The ${kind} plugin ${name} v${plugin.version} is installed already. Pass --reinstall to replace it.`,
      );
  },
});
