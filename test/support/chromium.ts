import { createRequire } from "node:module";
import { join } from "node:path";
import { debianProgram } from "./debian.js";
import { npmPrefix } from "./peers.js";

const OFFLINE_FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
];

/** Debian's Chromium under Playwright. It reaches only this machine. */
export async function launchChromium() {
  const [executablePath, prefix] = await Promise.all([debianProgram("chromium"), npmPrefix("playwright-core@1.64.1")]);
  const { chromium } = createRequire(join(prefix, "index.js"))("playwright-core");
  return chromium.launch({ executablePath, args: OFFLINE_FLAGS });
}
