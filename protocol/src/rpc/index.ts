// Cheap to import: gRPC itself loads with the first `connect` or `serve`.
export { connect, type Connection, type ConnectOptions } from "./client.js";
export { errorDetail, isRpcError, RpcCode, RpcError } from "./errors.js";
export { loadGrpc } from "./grpc.js";
export { localClient } from "./local.js";
export { implement, serve, serveInBackground, type Implementation, type RpcServer } from "./server.js";
export type { Client, Handlers } from "./types.js";
