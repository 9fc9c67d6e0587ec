import { describeError } from "@purlin/sdk-nodejs/host";

const PUBLISHED_SDK_FRAME = /\n\s+at .*[\\/](@pulumi[\\/]pulumi|@opentelemetry)[\\/].*/g;

/** An error with its causes, and without the frames of Node, the loader or either SDK. */
export function describeThrown(error: unknown): string {
  return describeError(error).replace(PUBLISHED_SDK_FRAME, "");
}
