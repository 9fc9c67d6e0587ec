// Some published packages call these, though Pulumi's types hide them.
import { hasMarker } from "./markers.js";

/** @internal */
export const isInstance: typeof hasMarker = hasMarker;
/** @internal */
export const hasTrueBooleanMember: typeof hasMarker = hasMarker;
