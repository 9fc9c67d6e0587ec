// A process that is killed with SIGKILL runs no handler, so a second one must end its children.
// That one is a shell, which starts in a millisecond, and it lives only while there are children to watch.
import { spawn } from "node:child_process";
import type { Socket } from "node:net";

// Each line of input is the whole list of children, and the input ends when this process does.
// A child leads its own session, so on Linux /proc also gives away descendants that have left its process group.
const SCRIPT = `
trap '' HUP INT TERM
while read -r line; do leaders=$line; done
[ -n "$leaders" ] || exit 0
for leader in $leaders; do kill -s KILL -- "-$leader"; done
for stat in /proc/[0-9]*/stat; do
  read -r line < "$stat" || continue
  set -- \${line##*) }
  case " $leaders " in *" $4 "*) kill -s KILL -- "-$3" ;; esac
done`;

const leaders = new Set<number>();
let watchdog: Socket | undefined;

function startWatchdog(): Socket | undefined {
  const shell = spawn("/bin/sh", ["-c", SCRIPT, "purlin-watchdog"], {
    cwd: "/",
    env: {},
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
  });
  const input = (shell.stdin ?? undefined) as Socket | undefined;
  const forget = (): void => {
    if (watchdog === input) watchdog = undefined;
  };
  shell.on("error", forget).on("exit", forget).unref();
  input?.on("error", forget).unref();
  return input;
}

function report(): void {
  watchdog?.write(`${[...leaders].join(" ")}\n`);
  if (leaders.size > 0) return;
  watchdog?.end();
  watchdog = undefined;
}

/** Calls `start`, and has the child's process group killed if this process dies before `release` is called. */
export function watch<Child extends { readonly pid?: number }>(start: () => Child): Child {
  // The watchdog comes first, so that the child is never running unwatched while a shell starts.
  watchdog ??= startWatchdog();
  try {
    const child = start();
    if (child.pid !== undefined) leaders.add(child.pid);
    return child;
  } finally {
    report();
  }
}

export function release(pid: number): void {
  if (leaders.delete(pid)) report();
}
