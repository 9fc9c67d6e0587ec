export { connect, type Connection } from "./client.js";
export { ConnectionError, errorDetail, isRpcError, RpcCode, RpcError, unlessUnimplemented } from "./errors.js";
export { localClient } from "./local.js";
export { implement, serve, serveInBackground, type Implementation, type RpcServer } from "./server.js";
export type { Client, Handlers } from "./types.js";
