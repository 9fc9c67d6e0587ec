import { hasMarker } from "./markers.js";
import type { Resource } from "./resource/resource.js";

/** Ends the program with a message and no stack trace. */
export class RunError extends Error {
  /** @internal */
  readonly __pulumiRunError: boolean = true;

  static isInstance(obj: any): obj is RunError {
    return hasMarker(obj, "__pulumiRunError");
  }
}

/** An error that is shown under the resource that it is about. */
export class ResourceError extends Error {
  /** @internal The published SDK spells its marker this way. */
  readonly __pulumResourceError: boolean = true;
  resource: Resource | undefined;
  hideStack?: boolean | undefined;

  static isInstance(obj: any): obj is ResourceError {
    return hasMarker(obj, "__pulumResourceError");
  }

  constructor(message: string, resource: Resource | undefined, hideStack?: boolean) {
    super(message);
    this.resource = resource;
    this.hideStack = hideStack;
  }
}

const GRPC_CANCELLED = 1;
const GRPC_UNAVAILABLE = 14;

/** Whether the error means that the engine is shutting down. */
export function isGrpcError(err: Error): boolean {
  const code = (err as { code?: unknown } | undefined)?.code;
  return code === GRPC_UNAVAILABLE || code === GRPC_CANCELLED;
}

export interface InputPropertyErrorDetails {
  propertyPath: string;
  reason: string;
}

/** Thrown by a component in a provider to reject one of its inputs. */
export class InputPropertyError extends Error {
  /** @internal */
  readonly __pulumiInputPropertyError: boolean = true;
  propertyPath: string;
  reason: string;

  static isInstance(obj: any): obj is InputPropertyError {
    return hasMarker(obj, "__pulumiInputPropertyError");
  }

  constructor(args: InputPropertyErrorDetails) {
    super(args.reason);
    this.propertyPath = args.propertyPath;
    this.reason = args.reason;
  }
}

/** Thrown by a component in a provider to reject several of its inputs. */
export class InputPropertiesError extends Error {
  /** @internal */
  readonly __pulumiInputPropertiesError: boolean = true;
  errors: InputPropertyErrorDetails[];

  static isInstance(obj: any): obj is InputPropertiesError {
    return hasMarker(obj, "__pulumiInputPropertiesError");
  }

  constructor(args: { message: string; errors: InputPropertyErrorDetails[] }) {
    super(args.message);
    this.errors = args.errors;
  }
}
