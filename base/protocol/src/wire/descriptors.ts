export type ScalarKind = "string" | "bool" | "int32" | "int64" | "double" | "bytes" | "struct" | "value";

/** A scalar, the members of an enum, or a message (behind a function, since it may be declared later). */
export type FieldKind = ScalarKind | readonly string[] | (() => MessageType);

export type Field = readonly [number: number, name: string, kind: FieldKind, shape?: "optional" | "list" | "map"];

/** `Read` is a message as it is decoded, with defaults filled in. `Init` may leave any field out. */
export interface MessageType<Read = unknown, Init = unknown> {
  readonly name: string;
  readonly fields: readonly Field[];
  /** Never set. It only carries the types. */
  readonly types?: { readonly read: Read; readonly init: Init };
}

export type ReadOf<Type extends MessageType> = NonNullable<Type["types"]>["read"];
export type InitOf<Type extends MessageType> = NonNullable<Type["types"]>["init"];

export function message<Read, Init>(name: string, fields: readonly Field[]): MessageType<Read, Init> {
  return { name, fields };
}

export type Empty = Record<string, never>;
export const Empty: MessageType<Empty, Empty> = message("google.protobuf.Empty", []);

export type MethodKind = "unary" | "serverStream" | "clientStream";

export interface Method<
  Kind extends MethodKind = MethodKind,
  Request extends MessageType = MessageType,
  Response extends MessageType = MessageType,
> {
  readonly kind: Kind;
  readonly path: string;
  readonly request: Request;
  readonly response: Response;
}

export type Service = Readonly<Record<string, Method>>;

export function method<Kind extends MethodKind, Request extends MessageType, Response extends MessageType>(
  kind: Kind,
  path: string,
  request: Request,
  response: Response,
): Method<Kind, Request, Response> {
  return { kind, path, request, response };
}
