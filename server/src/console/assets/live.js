// Keeps the page of a running update current. The server draws it again, and the parts that differ are swapped in.
const SHORTEST_WAIT_MS = 1500;
/** A page that is slow to draw is asked for less often. */
const WAIT_PER_ANSWER_TIME = 4;
const FOCUSABLE = "a, summary";

const follow = document.getElementById("follow");
const connection = document.getElementById("connection");
/** Whether each diff is open, for those that the reader has opened or closed. */
const choices = new Map();
let isPaused = false;

const pollAddress = () => document.querySelector("[data-poll]")?.dataset.poll;
const isAtBottom = () => scrollY > 0 && innerHeight + scrollY >= document.body.scrollHeight - 8;
const focusKey = (element) => element.closest("details")?.id ?? element.rel;

function report(problem) {
  connection.hidden = !problem;
  if (connection.textContent !== problem) connection.textContent = problem;
}

function swap(part, next) {
  for (const details of next.querySelectorAll("details")) details.open = choices.get(details.id) ?? details.open;
  if (next.dataset.poll) part.dataset.poll = next.dataset.poll;
  else delete part.dataset.poll;
  if (part.innerHTML === next.innerHTML) return;
  const focused = part.contains(document.activeElement) ? focusKey(document.activeElement) : undefined;
  part.replaceChildren(...next.childNodes);
  if (focused === undefined) return;
  [...part.querySelectorAll(FOCUSABLE)].find((it) => focusKey(it) === focused)?.focus({ preventScroll: true });
}

function show(html) {
  const page = new DOMParser().parseFromString(html, "text/html");
  const wasAtBottom = isAtBottom();
  for (const part of document.querySelectorAll("[data-live]")) swap(part, page.getElementById(part.id));
  if (wasAtBottom) scrollTo(0, document.body.scrollHeight);
}

async function refresh() {
  const response = await fetch(pollAddress());
  // The session has ended, or the stack is gone. The page that says so takes over.
  if (response.redirected || [403, 404].includes(response.status)) return location.reload();
  if (!response.ok) throw new Error(response.statusText);
  if (response.status !== 204) show(await response.text());
  report("");
}

async function keepCurrent() {
  const start = performance.now();
  if (!isPaused && !document.hidden) {
    await refresh().catch(() => report("The server does not answer, so this page may be behind. It keeps trying."));
  }
  const wait = Math.max(SHORTEST_WAIT_MS, (performance.now() - start) * WAIT_PER_ANSWER_TIME);
  if (pollAddress()) setTimeout(keepCurrent, wait);
  else follow.hidden = true;
}

document.addEventListener("click", ({ target }) => {
  const details = target.closest("summary")?.parentElement;
  if (details) choices.set(details.id, !details.open);
});
follow.addEventListener("click", () => {
  isPaused = !isPaused;
  follow.textContent = isPaused ? "Resume" : "Pause";
});
follow.hidden = false;
setTimeout(keepCurrent, SHORTEST_WAIT_MS);
