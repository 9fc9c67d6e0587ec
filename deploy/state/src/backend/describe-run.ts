import { hostname } from "node:os";
import { packageVersion, repositoryRoot, type Env, type StateContext } from "@purlin/support";
import { userName } from "../locks/owner.js";

const GIT_TIMEOUT_MS = 5000;
const COMMIT_FIELDS = {
  "git.head": "%H",
  "git.author": "%an",
  "git.author.email": "%ae",
  "git.committer": "%cn",
  "git.committer.email": "%ce",
  "git.subject": "%s",
};

/** The lines that git prints, or nothing if it fails. The history is no reason to fail a run. */
async function git(args: readonly string[], cwd: string, env: Env): Promise<string[] | undefined> {
  const { execFile } = await import("node:child_process");
  const options = { cwd, env: { ...env, GIT_OPTIONAL_LOCKS: "0" }, timeout: GIT_TIMEOUT_MS, maxBuffer: 2 ** 26 };
  return new Promise((resolve) => {
    execFile("git", args, options, (error, stdout) => resolve(error ? undefined : stdout.trimEnd().split("\n")));
  });
}

async function describeCommit(dir: string, env: Env): Promise<Record<string, string>> {
  const format = Object.values(COMMIT_FIELDS).join("%n");
  const [commit, status] = await Promise.all([
    git(["log", "-1", "--no-show-signature", `--format=${format}`], dir, env),
    git(["status", "--porcelain=v2", "--branch"], dir, env),
  ]);
  if (!commit) return {};
  const fields = Object.fromEntries(Object.keys(COMMIT_FIELDS).map((name, index) => [name, commit[index] ?? ""]));
  if (!status) return fields;
  const branch = status.map((line) => /^# branch\.head ([^(].*)/.exec(line)?.[1]).find(Boolean);
  if (branch) fields["git.headName"] = `refs/heads/${branch}`;
  return { ...fields, "git.dirty": String(status.some((line) => !line.startsWith("#"))) };
}

/** Who is running, where, and from which commit. Never rejects. */
export async function describeRun({ env }: StateContext, dir: string): Promise<Record<string, string>> {
  return {
    "purlin.user": userName(env),
    "purlin.host": hostname(),
    "purlin.version": packageVersion(),
    ...(repositoryRoot(dir) ? await describeCommit(dir, env).catch(() => ({})) : {}),
  };
}
