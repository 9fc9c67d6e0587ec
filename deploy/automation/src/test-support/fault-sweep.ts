// Takes every command that writes, and lets each fault befall each of its writes in turn.
import { describe, expect, test, vi } from "vitest";
import { SettingsFile } from "../../../../base/project/src/settings/index.js";
import { scratch, writeFiles } from "../../../../test/support/files.js";
import { FAULTS, Saboteur } from "./faulty-store.js";
import { setUpStacks, SWEPT_COMMANDS, update } from "./swept-commands.js";
import { Team } from "./swept-team.js";

/** `SWEEP_STRIDE=5` tries every fifth write, starting one later in each sweep. */
const STRIDE = Number(process.env.SWEEP_STRIDE ?? 1);
let sweeps = 0;

/** Resolves once the command has ended or stalled. `ending` settles when it has ended. */
async function runWithFault(team, command, fault, point) {
  const saboteur = new Saboteur(fault, point);
  const env = {
    PURLIN_BACKEND_RETRY_SECONDS: fault.isRetried ? "60" : "0",
    // A dead process leaves nothing in `unsaved`.
    ...(fault.kills && { PULUMI_HOME: scratch() }),
  };
  const save = Reflect.get(SettingsFile.prototype, "save");
  // The stack's file is local, so its write cannot be late.
  const spy = vi.spyOn(SettingsFile.prototype, "save").mockImplementation(function () {
    if (fault.isLate || fault.isRetried) return save.call(this);
    return saboteur.write(() => save.call(this));
  });
  const ending = command.run(team.through(saboteur.wrap(team.store), env)).then(
    () => undefined,
    (error) => error,
  );
  await Promise.race([ending, saboteur.stalled]);
  spy.mockRestore();
  return { saboteur, ending };
}

async function cancelAll(team) {
  const backend = await team.workspace().backend();
  for (const name of ["dev", "other", "prod"]) {
    await backend.stack(backend.parseStackName(name, "proj")).cancel({ force: true });
  }
}

function expectOneOwnerEach(view, where) {
  const ids = Object.values(view).flatMap((stack) => stack.ids);
  expect(ids, where).toEqual([...new Set(ids)]);
}

/** The late write arrives in the middle of an update of every stack, which must all keep what they made. */
async function updateAll(team, view, midway, where) {
  const updateFrom = async ([name, ...others]) => {
    if (!name) return midway();
    const session = await team.open(name, view[name].passphrase);
    return update(session, team.cloud, [`next-${name}`], () => updateFrom(others));
  };
  await updateFrom(Object.keys(view));
  const found = await team.view();
  for (const name of Object.keys(view)) {
    const expected = new Set([...view[name].ids, `next-${name}-1`]);
    expect(new Set(found[name]?.ids), `${where}: ${name} after an update`).toEqual(expected);
  }
  expectOneOwnerEach(found, where);
}

/** Resolves with false once `point` is past the command's last write. */
async function tryPoint(team, { command, fault, point, runsAgain, before, after }) {
  const where = `at write ${point}, ${runsAgain ? "run again" : "not run again"}`;
  const { saboteur, ending } = await (fault.run ?? runWithFault)(team, command, fault, point);
  if (!saboteur.hasStruck) return false;
  if (fault.isRetried) expect(await ending, where).toBeUndefined();

  const interrupted = await team.view();
  expectOneOwnerEach(interrupted, where);
  if (!command.hasSteps) expect([before, after], where).toContainEqual(interrupted);
  if (fault.stalls) await cancelAll(team);
  if (runsAgain) {
    await command.run(team).catch((error) => {
      if (error.code === undefined || error.code !== command.whenDone) throw new Error(where, { cause: error });
    });
    expect(await team.view(), where).toEqual(after);
  }
  const deliver = async () => {
    await saboteur.deliver();
    await ending;
  };
  await updateAll(team, runsAgain ? after : await team.view(), deliver, where);
  return true;
}

/** `open` gives a store that is empty. A fault with a `run` of its own takes the place of `runWithFault`. */
export function describeFaultSweep(storeName, { open, isDisk = false, commands = SWEPT_COMMANDS, kinds = FAULTS }) {
  const faults = Object.entries(kinds).filter(([, fault]) => !(isDisk && fault.needsNetwork));
  const withStore = async (work) => {
    const store = await open();
    return work(store).finally(() => store.close());
  };

  describe.each(Object.entries(commands))(`%s on ${storeName}`, (_name, command) => {
    let reference;

    async function runWithoutFault(store) {
      const team = new Team(store);
      writeFiles(team.cwd, { "Pulumi.yaml": "name: proj\n" });
      await setUpStacks(team);
      await command.prepare?.(team);
      const [copyInto, before] = [await team.freeze(), await team.view()];
      await command.run(team);
      return { copyInto, before, after: await team.view() };
    }

    test.each(faults)("when a write %s", async (_fault, fault) => {
      const { copyInto, before, after } = (reference ??= await withStore(runWithoutFault));
      // A late write is at its most dangerous when nothing has taken its place.
      const sequels = fault.isLate && !fault.isRetried && !command.mustBeRunAgain ? [true, false] : [true];
      for (const runsAgain of sequels) {
        const attempt = (point) => async (store) =>
          tryPoint(await copyInto(store), { command, fault, point, runsAgain, before, after });
        const first = sweeps++ % STRIDE;
        let point = first;
        while (await withStore(attempt(point))) point += STRIDE;
        if (first === 0 && !fault.isLate && !fault.isRetried) expect(point).toBeGreaterThan(0);
      }
    });
  });
}
