import { outage } from "../../../state/src/test-support/stacks.js";

/**
 * What can befall one write. `isDone`: it is carried out at once. `isLate`: it is carried out on `deliver`.
 * `isRetried`: the backend's client may try again.
 */
export const FAULTS = {
  "is refused": {},
  "loses its reply": { isDone: true },
  "loses its reply and is tried again": { isDone: true, isRetried: true, needsNetwork: true },
  "arrives late": { isLate: true, needsNetwork: true },
  "arrives late, after it was tried again": { isLate: true, isRetried: true, needsNetwork: true },
  "stalls until the lock has been taken away": { isLate: true, stalls: true },
  "is where the process dies": { kills: true },
};

/** Counts writes, and lets a fault befall the one at `point`. */
export class Saboteur {
  hasStruck = false;
  deliver = async () => {};
  private onStall = () => {};
  readonly stalled = new Promise<void>((resolve) => (this.onStall = resolve));

  constructor(
    private readonly fault,
    private point: number,
  ) {}

  async read(act) {
    if (this.hasStruck && this.fault.kills) throw outage();
    return act();
  }

  async write(act) {
    if (this.hasStruck || this.point-- > 0) return this.read(act);
    this.hasStruck = true;
    if (this.fault.stalls) {
      this.onStall();
      await new Promise<void>((resolve) => (this.deliver = async () => resolve()));
      return act();
    }
    if (this.fault.isDone) await act();
    if (this.fault.isLate) this.deliver = act;
    throw outage();
  }

  /** The store as the command under test sees it. */
  wrap(store) {
    const disk = store.disk && {
      find: (key) => this.read(() => store.disk.find(key)),
      link: (from, to) => this.write(() => store.disk.link(from, to)),
      openLog: async (key) => {
        const log = await this.write(() => store.disk.openLog(key));
        return { append: (bytes) => this.write(() => log.append(bytes)), close: () => log.close() };
      },
    };
    return {
      disk,
      address: (key) => store.address(key),
      get: (key) => this.read(() => store.get(key)),
      list: (prefix) => this.read(() => store.list(prefix)),
      put: (...args) => this.write(() => store.put(...args)),
      delete: (...args) => this.write(() => store.delete(...args)),
      close: async () => {},
    };
  }
}
