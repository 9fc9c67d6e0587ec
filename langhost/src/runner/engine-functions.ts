import type { PropertyMap } from "@purlin/protocol/values";

/** One of the functions that only Purlin's monitor offers. Nothing where the monitor lacks its feature. */
export async function openEngineFunction(
  monitorAddress: string,
  feature: string,
  tok: string,
): Promise<((args: PropertyMap) => Promise<unknown>) | undefined> {
  const [{ ResourceMonitor }, { connect }] = await Promise.all([
    import("@purlin/protocol/messages"),
    import("@purlin/protocol/rpc"),
  ]);
  const monitor = connect(ResourceMonitor, monitorAddress);
  const { hasSupport } = await monitor.supportsFeature({ id: feature });
  return hasSupport ? (args) => monitor.invoke({ tok, args }) : undefined;
}
