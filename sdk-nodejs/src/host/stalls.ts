// Finds out that a run can never finish, and says what it is waiting for.
import { userFrames } from "../describe-error.js";
import { RunError } from "../errors.js";
import { resourcesOf } from "../output/state.js";
import type { Resource } from "../resource/resource.js";
import type { Task, Work } from "../scope/work.js";

const MOST_LISTED = 10;

/** For each task, the tasks that it is sure to be waiting for. */
function blockers(tasks: ReadonlySet<Task>): Map<Task, Task[]> {
  const byResource = new Map<Resource | undefined, Task>([...tasks].map((task) => [task.resource, task]));
  const blockersOf = (task: Task): Task[] =>
    [...resourcesOf(task.waitingOn)].flatMap((resource) => byResource.get(resource) ?? []);
  return new Map([...tasks].map((task) => [task, blockersOf(task)]));
}

/** A depth-first search with its own stack, since a chain may be as long as the program. */
function findCycle(graph: ReadonlyMap<Task, Task[]>): Task[] | undefined {
  const finished = new Set<Task>();
  for (const start of graph.keys()) {
    const path = [{ task: start, next: 0 }];
    const onPath = new Set([start]);
    while (path.length > 0 && !finished.has(start)) {
      const top = path.at(-1)!;
      const blocker = graph.get(top.task)![top.next++];
      if (!blocker) {
        finished.add(top.task);
        onPath.delete(path.pop()!.task);
      } else if (onPath.has(blocker)) {
        return path.slice(path.findIndex(({ task }) => task === blocker)).map(({ task }) => task);
      } else if (!finished.has(blocker)) {
        path.push({ task: blocker, next: 0 });
        onPath.add(blocker);
      }
    }
  }
  return undefined;
}

function listTasks(tasks: readonly Task[]): string[] {
  const lines = tasks.slice(0, MOST_LISTED).flatMap((task) => {
    const frame = task.site && userFrames(task.site).find((line) => !/^\s+at new |node_modules/.test(line));
    return [`  ${task.label} waits for ${task.waitingFor}`, ...(frame ? [frame] : [])];
  });
  return tasks.length > MOST_LISTED ? [...lines, `  and ${tasks.length - MOST_LISTED} more`] : lines;
}

export function cycleError({ tasks }: Work): Error | undefined {
  const cycle = findCycle(blockers(tasks));
  if (!cycle) return undefined;
  const fix = "Remove one of these dependencies.";
  return new RunError(["These resources wait for each other in a cycle:", ...listTasks(cycle), fix].join("\n"));
}

/** The tasks that are not merely behind another one. */
export function describeWaits({ tasks }: Work): string[] {
  const first = [...blockers(tasks)].filter(([, ahead]) => ahead.length === 0).map(([task]) => task);
  return first.length > 0 ? listTasks(first) : ["  the program itself waits for a promise"];
}

export function stallError(work: Work): Error {
  const lines = [
    "The program cannot finish, because it waits for a value that never arrives:",
    ...describeWaits(work),
    "Look for a promise or deferred Output that is never resolved, or a value that depends on itself.",
  ];
  return cycleError(work) ?? new RunError(lines.join("\n"));
}

/** Whether none of the user's promises can settle any more, as is so for one that nothing refers to. */
export async function allPromisesAreDead(work: Work): Promise<boolean> {
  if (work.promises.size > 0) await collectGarbage();
  for (const reference of work.promises) {
    if (reference.deref() === undefined) work.promises.delete(reference);
  }
  return work.promises.size === 0;
}

export async function collectGarbage(): Promise<void> {
  try {
    const { Session } = await import("node:inspector/promises");
    const session = new Session();
    session.connect();
    await session.post("HeapProfiler.collectGarbage");
    // Disconnecting inside the inspector's own callback deadlocks.
    await new Promise((resolve) => setTimeout(resolve));
    session.disconnect();
  } catch {
    // This Node has no inspector, so dead promises are found only after an ordinary collection.
  }
}
