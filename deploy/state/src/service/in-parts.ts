import { errorCode } from "@purlin/support";

/** Sends the items in order, in halves where the service finds a request too large. */
export async function sendInParts<Item>(
  items: readonly Item[],
  send: (part: readonly Item[]) => Promise<unknown>,
): Promise<void> {
  try {
    await send(items);
  } catch (error) {
    if (errorCode(error) !== "backend/too-large" || items.length < 2) throw error;
    const half = Math.ceil(items.length / 2);
    await sendInParts(items.slice(0, half), send);
    await sendInParts(items.slice(half), send);
  }
}
