import { findExecutable } from "../../base/support/src/processes/executable.js";
import { must, run, waitUntil } from "./process.js";

const INSTALL_TIMEOUT_MS = 10 * 60_000;

/** A program on the PATH. If it is missing, Debian's package of the same name is installed. */
export async function debianProgram(name: string): Promise<string> {
  const found = findExecutable(name, process.env);
  if (found) return found;
  const apt = [...(process.getuid?.() === 0 ? [] : ["sudo", "-n"]), "apt-get", "-qq", "-o", "DPkg::Lock::Timeout=600"];
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  // Another test file may hold the lock on the package lists, for which apt does not wait.
  const hasUpdated = async () => !(await run([...apt, "update"], { env })).stderr.includes("Could not get lock");
  await waitUntil("apt's package lists", hasUpdated, INSTALL_TIMEOUT_MS);
  await must([...apt, "install", "-y", "--no-install-recommends", name], { env });
  return findExecutable(name, process.env)!;
}
