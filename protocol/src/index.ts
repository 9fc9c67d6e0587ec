// Messages and RPC have entry points of their own (`@purlin/protocol/messages`, `/rpc`), as they cost more to load.
export * from "./urn.js";
export * from "./values/index.js";
