export { connect, preloadRpc, type Connection } from "./client.js";
export { ConnectionError, errorDetail, isRpcError, RpcCode, RpcError, unlessUnimplemented } from "./errors.js";
export { makeSocketFolder, removeSocketFolder, socketPathOf } from "./listeners/private-socket.js";
export { localClient } from "./local.js";
export { relayOnLoopback, type Relay } from "./relay.js";
export { implement, serve, serveInBackground, servePlugin, type Implementation, type RpcServer } from "./server.js";
export type { Client, Handlers } from "./types.js";
