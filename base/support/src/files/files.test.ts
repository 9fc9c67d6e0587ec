import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { join } from "node:path";
import { afterEach, describe, expect, test, vi } from "vitest";
import { repoRoot, scratch } from "../../../../test/support/files.js";
import { readCache, replaceFile, replaceFileFromStream, withFileLock, writeCache } from "./index.js";

const LOAD = `const files = require(${JSON.stringify(join(repoRoot, "dist/base/support/src/files"))});`;
const modeOf = (file) => fs.statSync(file).mode & 0o777;

function fileWith(content, mode = 0o644) {
  const file = join(scratch(), "file");
  fs.writeFileSync(file, content);
  fs.chmodSync(file, mode);
  return file;
}

const startNode = (script, file) => spawn(process.execPath, ["-e", LOAD + script, file]);

const WRITERS = [
  ["replaceFile", async (...args) => replaceFile(...args)],
  ["replaceFileFromStream", replaceFileFromStream],
];

test.each(WRITERS)("%s keeps a mode, or makes the file private", async (_name, write) => {
  const file = fileWith("old", 0o664);
  await write(file, ["a", Buffer.from("b")]);
  expect([fs.readFileSync(file, "utf8"), modeOf(file)]).toEqual(["ab", 0o664]);
  await write(file, ["secret"], { private: true });
  expect(modeOf(file)).toBe(0o600);
});

test.each(WRITERS)("%s writes through a link to a file that is not there yet", async (_name, write) => {
  const folder = scratch();
  fs.symlinkSync("real/file", join(folder, "link"));
  await write(join(folder, "link"), ["new"]);
  expect(fs.readFileSync(join(folder, "real/file"), "utf8")).toBe("new");
});

test.each(["replaceFile", "replaceFileFromStream"])("%s leaves the old file when space runs out", (name) => {
  const file = fileWith("old");
  const script = `${LOAD} process.on("SIGXFSZ", () => {}); files.${name}(process.argv[1], ["x".repeat(100000)]);`;
  const { stderr } = spawnSync("sh", ["-c", 'ulimit -f 8; exec "$@"', "sh", process.execPath, "-e", script, file]);
  expect(String(stderr)).toContain(`Could not write ${file}`);
  expect([fs.readFileSync(file, "utf8"), fs.readdirSync(join(file, ".."))]).toEqual(["old", ["file"]]);
});

describe.each(WRITERS)("%s, where a rename is impossible,", (_name, write) => {
  afterEach(() => vi.restoreAllMocks());

  /** Root may write in any folder and only root may mount, so the system's refusals are played. */
  function refuse(syscall, code, isRefused = (..._args) => true) {
    const failure = Object.assign(new Error(code), { code, syscall });
    for (const name of [syscall, `${syscall}Sync`]) {
      const real = fs[name];
      vi.spyOn(fs, name).mockImplementation((...args) => {
        if (isRefused(...args)) throw failure;
        return real(...args);
      });
    }
  }

  test.each([
    ["a mounted file", () => refuse("rename", "EBUSY")],
    ["a closed folder", (file) => refuse("open", "EACCES", (path) => String(path).startsWith(`${file}.`))],
  ])("copies over %s, if it may", async (_kind, arrange) => {
    const file = fileWith("old");
    arrange(file);
    await expect(write(file, ["new"])).rejects.toMatchObject({ code: "file/io" });
    for (const content of ["much longer", "x"]) {
      await write(file, [content].values(), { orInPlace: true, private: true });
      expect([fs.readFileSync(file, "utf8"), modeOf(file)]).toEqual([content, 0o600]);
    }
    expect(fs.readdirSync(join(file, ".."))).toEqual(["file"]);
  });
});

describe("a copy in place", () => {
  const copying = (size, beforeCopy) => `
    fs.renameSync = () => {
      ${beforeCopy};
      throw Object.assign(new Error(), { code: "EBUSY", syscall: "rename" });
    };
    files.replaceFile(process.argv[1], Buffer.alloc(${size}, "n"), { orInPlace: true, durable: false });`;

  test.runIf(process.platform === "linux")("leaves the old content when space runs out", () => {
    const file = fileWith("old");
    const limitSize = `child_process.execFileSync("prlimit", ["--pid", String(process.pid), "--fsize=4096"])`;
    const { stderr } = spawnSync(process.execPath, ["-e", LOAD + copying(100_000, limitSize), file]);
    expect(String(stderr)).toContain(`Could not write ${file}: EFBIG`);
    expect(fs.readFileSync(file, "utf8")).toBe("old");
  });

  test("gets to its end when the command is killed meanwhile", async () => {
    const [file, size] = [fileWith("old"), 32 * 2 ** 20];
    const watcher = fs.watch(file);
    const child = spawn(process.execPath, ["-e", LOAD + copying(size, ""), file], { detached: true });
    await once(watcher, "change");
    watcher.close();
    if (child.exitCode === null) process.kill(-Number(child.pid), "SIGKILL");
    await vi.waitUntil(() => fs.readFileSync(file).equals(Buffer.alloc(size, "n")), { timeout: 60_000 });
  });
});

test("standard output is written to, also where the shell appends it to a file", () => {
  const file = fileWith("first ");
  const script = `${LOAD} files.replaceFile("/dev/stdout", "second");`;
  spawnSync(process.execPath, ["-e", script], { stdio: ["ignore", fs.openSync(file, "a")] });
  expect(fs.readFileSync(file, "utf8")).toBe("first second");
});

test("edits from several processes are all kept", async () => {
  const file = fileWith("0");
  const script =
    "for (let n = 0; n < 25; n++) files.editFile(process.argv[1], (old) => `${Number(old) + 1}`, { durable: false });";
  await Promise.all([1, 2, 3, 4].map(() => once(startNode(script, file), "exit")));
  expect([fs.readFileSync(file, "utf8"), fs.readdirSync(join(file, ".."))]).toEqual(["100", ["file"]]);
});

test("a holder that is killed blocks nobody", async () => {
  const file = fileWith("old");
  const holder = startNode('files.editFile(process.argv[1], () => process.kill(process.pid, "SIGKILL"));', file);
  await once(holder, "exit");
  expect(fs.readdirSync(join(file, "../.file.lock"))).toHaveLength(1);
  await withFileLock(file, (replace) => replace("new"));
  expect([fs.readFileSync(file, "utf8"), fs.readdirSync(join(file, ".."))]).toEqual(["new", ["file"]]);
});

test("a holder that has lost its lock writes nothing", async () => {
  const file = fileWith("old");
  const late = withFileLock(file, (replace) => {
    fs.rmSync(join(file, "../.file.lock"), { recursive: true });
    replace("late");
  });
  await expect(late).rejects.toMatchObject({ code: "file/busy" });
  expect(fs.readFileSync(file, "utf8")).toBe("old");
});

test("a cache entry with one wrong byte is as good as none, and so is one that cannot be written", () => {
  const file = fileWith("");
  writeCache(file, "size = 1");
  expect(String(readCache(file))).toBe("size = 1");
  fs.writeFileSync(file, fs.readFileSync(file, "utf8").replace("= 1", "= 2"));
  expect(readCache(file)).toBeUndefined();
  writeCache(join(file, "under a file"), "x");
  expect(readCache(join(file, "under a file"))).toBeUndefined();
});
