import { preloadRpc } from "@purlin/protocol/rpc";

/** Loads what every program needs, for a host that has time to spare before the run. */
export function preload(): void {
  require("../index.js");
  preloadRpc();
}
