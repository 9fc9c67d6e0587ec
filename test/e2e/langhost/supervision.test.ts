import { readFileSync } from "node:fs";
import { join } from "node:path";
import { spawn } from "node:child_process";
import { describeExit, runSupervised, spawnSupervised } from "@purlin/support/processes";
import { expect, test } from "vitest";
import { repoRoot, scratch } from "../../support/files.js";
import { must, waitUntil } from "../../support/process.js";

const options = { cwd: scratch(), env: process.env };

/** A zombie has ended, and only waits for a parent that a container may not have. */
function isAlive(pid: number) {
  try {
    process.kill(pid, 0);
    return process.platform !== "linux" || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}

const allEnded = (pids: number[]) => waitUntil("the processes to end", () => !pids.some(isAlive), 30_000);
const engineSource = (body: string) =>
  `const { spawnSupervised, runSupervised } = require(${JSON.stringify(join(repoRoot, "dist/base/support/src/processes"))});
  const options = { cwd: ".", env: process.env };
  ${body}`;

/** An engine, in a process group of its own as in a terminal, whose child prints the IDs of its family. */
async function startEngine(script: string) {
  const source = engineSource(`process.on("SIGINT", () => console.log("interrupted"));
    spawnSupervised("bash", ["-c", ${JSON.stringify(script)}], options).child.stdout.pipe(process.stdout);`);
  const engine = spawn(process.execPath, ["-e", source], { detached: true, stdio: ["ignore", "pipe", "inherit"] });
  let printed = "";
  engine.stdout.on("data", (text) => (printed += text));
  await waitUntil("the child to start", () => printed.includes("\n"));
  return { engine, pids: printed.trim().split(" ").map(Number), printed: () => printed };
}

test("kill -9 of the engine ends children that ignore signals, and their children", async () => {
  // With job control, the second sleep is in a process group of its own, as the children of Go plugins are.
  const ownGroup = process.platform === "linux" ? "set -m;" : "";
  const { engine, pids } = await startEngine(
    `trap '' TERM HUP; sleep 300 & a=$!; ${ownGroup} sleep 300 & echo $$ $a $!; wait`,
  );
  expect(pids.filter(isAlive)).toHaveLength(3);
  engine.kill("SIGKILL");
  await allEnded(pids);
});

test("a terminal's Ctrl-C reaches the engine alone", async () => {
  const { engine, pids, printed } = await startEngine("echo $$; exec sleep 300");
  process.kill(-engine.pid!, "SIGINT");
  await waitUntil("the engine to see it", () => printed().includes("interrupted"));
  expect(pids.filter(isAlive)).toEqual(pids);
  process.kill(-engine.pid!, "SIGKILL");
  await allEnded(pids);
});

test("stop kills a child that ignores SIGTERM", async () => {
  const stubborn = spawnSupervised("sh", ["-c", "trap '' TERM; echo ready; sleep 300"], options);
  await new Promise((resolve) => stubborn.child.stdout!.once("data", resolve));
  expect(describeExit(await stubborn.stop(50))).toBe("was ended by SIGKILL");
});

test("what a child leaves in the background ends with it, unless it is to be kept", async () => {
  const script = ["-c", "sleep 300 & echo $!"];
  await allEnded([Number((await runSupervised("sh", script, options)).stdout)]);
  const kept = Number((await runSupervised("sh", script, { ...options, keepDescendants: true })).stdout);
  expect(isAlive(kept)).toBe(true);
  process.kill(kept, "SIGKILL");
});

test("a missing program is a result, not a crash", async () => {
  expect(describeExit(await runSupervised(join(options.cwd, "absent"), [], options))).toMatch(
    /could not be started.*ENOENT/,
  );
});

test.runIf(process.platform === "linux")("nothing carries over from many runs in one process", async () => {
  const source = engineSource(`const fs = require("node:fs");
    const children = () => fs.readFileSync("/proc/self/task/" + process.pid + "/children", "utf8");
    const settled = async () => {
      while (children()) await new Promise((resolve) => setTimeout(resolve, 10));
      return [fs.readdirSync("/proc/self/fd").length, process.eventNames().length];
    };
    const { signal } = new AbortController();
    const round = () => Promise.all(["true", "false", "/absent"].map((file) => runSupervised(file, [], { ...options, signal })));
    (async () => {
      await round();
      const before = await settled();
      for (let count = 0; count < 30; count++) await round();
      console.log(JSON.stringify({ before, after: await settled(), listeners: events.getEventListeners(signal, "abort") }));
    })();`);
  const { before, after, listeners } = JSON.parse((await must([process.execPath, "-e", source])).stdout);
  expect(after).toEqual(before);
  expect(listeners).toEqual([]);
});
