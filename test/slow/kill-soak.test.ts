// SOAK_KILLS sets the count, and SOAK_SEED the moments.
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { adoptFlags, ledgerProject, REFRESH, UP } from "../support/ledger.js";
import { waitUntil } from "../support/process.js";

const KILLS = Number(process.env.SOAK_KILLS ?? 200);
const ENTRIES = 120;
const PARALLEL = ["--parallel", "4"];
const PROGRAM = `const made = [];
  for (let i = 0; i < ${ENTRIES}; i++) made.push(entry("e" + i, { sleep: i % 7, value: made[i - 5]?.token }));`;

let seed = Number(process.env.SOAK_SEED ?? 1);
const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;

/** Most kills land among the creates, and the rest while the run starts, recovers or saves. */
async function killAtRandom(app: ReturnType<typeof ledgerProject>, startUpMs: number): Promise<boolean> {
  const target = Math.min(app.cloud().length + 1 + Math.floor(random() * 16), ENTRIES);
  const run = app.start(...UP, ...PARALLEL);
  if (random() < 0.2) await sleep(random() * startUpMs);
  else await waitUntil("some creates", () => app.cloud().length >= target || run.child.exitCode !== null);
  await sleep(random() * 40);
  run.child.kill("SIGKILL");
  const { code, output } = await run.done;
  expect([null, 0], output).toContain(code);
  await waitUntil("the children to end", () => app.commandLines().length === 0);
  return code === null;
}

test(`${KILLS} kills at random moments lose nothing and repeat nothing`, async () => {
  const tally = { kills: 0, stacks: 0, adopted: 0, forgotten: 0 };
  for (; tally.kills < KILLS; tally.stacks++) {
    const app = ledgerProject(PROGRAM);
    const started = Date.now();
    await app.must("stack", "init", "dev");
    const startUpMs = 2 * (Date.now() - started);
    let known: string[] = [];
    while (tally.kills < KILLS && known.length < ENTRIES && (await killAtRandom(app, startUpMs))) {
      tally.kills++;
      const { ids, pending } = await app.state();
      const unrecorded = app.cloud().filter((id) => !ids.includes(id));
      expect(ids, "what was saved stays saved").toEqual(expect.arrayContaining(known));
      expect(app.cloud(), "all that is saved exists").toEqual(expect.arrayContaining(ids));
      expect(
        unrecorded.filter((id) => !pending.includes(id.replace(/-1$/, ""))),
        "lost or repeated",
      ).toEqual([]);
      if (pending.length > 0) await app.must(...REFRESH, "--clear-pending-creates", ...unrecorded.flatMap(adoptFlags));
      tally.adopted += unrecorded.length;
      tally.forgotten += pending.length - unrecorded.length;
      known = app.cloud();
    }
    await app.must(...UP);
    expect(app.cloud()).toHaveLength(ENTRIES);
    expect(await app.state()).toEqual({ ids: app.cloud(), pending: [] });
    console.log({ ...tally, stacks: tally.stacks + 1 });
  }
});
