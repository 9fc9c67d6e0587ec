/** Lets a bounded number of callers through at once, in the order that they came. */
export class Limiter {
  private waiting: (() => void)[] = [];
  private next = 0;

  constructor(private free: number) {}

  async run<T>(work: () => Promise<T>): Promise<T> {
    if (this.free > 0) this.free--;
    else await new Promise<void>((resolve) => this.waiting.push(resolve));
    try {
      return await work();
    } finally {
      this.release();
    }
  }

  private release(): void {
    const wake = this.waiting[this.next];
    if (!wake) {
      this.free++;
      return;
    }
    // An index, because `shift` is linear on long arrays.
    if (++this.next === this.waiting.length) [this.waiting, this.next] = [[], 0];
    wake();
  }
}
