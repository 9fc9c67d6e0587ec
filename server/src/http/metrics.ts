import { collectDefaultMetrics, Gauge, Histogram, Registry } from "prom-client";
import type { Database } from "../database/tables.js";
import { SECOND } from "../time.js";

interface RequestLabels {
  readonly method: string;
  /** With its parameters left open, so that no label names a stack. */
  readonly route: string;
  readonly status: number;
}

export class Metrics {
  readonly registry = new Registry();
  private readonly requests = new Histogram({
    name: "purlin_request_seconds",
    help: "How long requests took",
    labelNames: ["method", "route", "status"],
    buckets: [0.005, 0.025, 0.1, 0.5, 2.5, 10],
    registers: [this.registry],
  });

  constructor(db: Database) {
    collectDefaultMetrics({ register: this.registry });
    const stacks = db.selectFrom("stacks").select((row) => row.fn.countAll<number>().as("count"));
    const counts = [
      ["purlin_stacks", "Stacks", stacks.where("name", "is not", null)],
      ["purlin_updates_running", "Updates that hold a stack", stacks.where("active_update", "is not", null)],
    ] as const;
    for (const [name, help, query] of counts) {
      const gauge: Gauge = new Gauge({
        name,
        help,
        registers: [this.registry],
        // The other metrics matter most when the database is down.
        collect: async () => gauge.set((await query.executeTakeFirst().catch(() => undefined))?.count ?? NaN),
      });
    }
  }

  countRequest(labels: RequestLabels, milliseconds: number): void {
    this.requests.observe({ ...labels }, milliseconds / SECOND);
  }
}
