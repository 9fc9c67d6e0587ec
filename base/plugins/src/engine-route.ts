// How a plugin reaches the engine. Pulumi's protocol promises a port, and .NET and Java can use nothing else.
import { open, type FileHandle } from "node:fs/promises";
import { basename } from "node:path";
import { relayOnLoopback, type Relay } from "@purlin/protocol/rpc";
import type { PluginCommand } from "./types.js";

/** Go's own tools look for the build ID this far into a program. */
const HEAD_BYTES = 32 * 1024;
const PYTHON = /^python[\d.]*$/;
// oxlint-disable-next-line no-control-regex
const GO_PROGRAM = /^\x7fELF[^]*Go\0\0|\xff Go build ID: "/;

/** Requests that tell a plugin where to call. */
const ADDRESS_FIELDS = ["engineAddress", "monitorEndpoint", "address"];

/** Empty for a file that cannot be read, which is reported when it fails to start. */
export async function headOf(file: string): Promise<string> {
  let handle: FileHandle | undefined;
  try {
    handle = await open(file);
    const { buffer, bytesRead } = await handle.read(Buffer.alloc(HEAD_BYTES));
    return buffer.toString("latin1", 0, bytesRead);
  } catch {
    return "";
  } finally {
    await handle?.close();
  }
}

async function usesSockets({ file }: PluginCommand): Promise<boolean> {
  if (file === process.execPath || PYTHON.test(basename(file))) return true;
  return GO_PROGRAM.test(await headOf(file));
}

/** The engine's own address for a Go program, or source that we run in Node or Python. Any other gets a port. */
export async function routeToEngine(command: PluginCommand, engineAddress: string): Promise<Relay> {
  return (await usesSockets(command)) ? { address: engineAddress, close: () => {} } : relayOnLoopback(engineAddress);
}

/** Makes a request name the engine as this plugin can reach it. */
export function readdress<Request>(request: Request, engineAddress: string, route: Relay): Request {
  if (route.address === engineAddress) return request;
  const fields = ADDRESS_FIELDS.filter((field) => (request as Record<string, unknown>)[field] === engineAddress);
  return { ...request, ...Object.fromEntries(fields.map((field) => [field, route.address])) };
}
