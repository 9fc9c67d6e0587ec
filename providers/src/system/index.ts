export * from "./provider.js";
export { serveSystemProvider } from "./serve.js";
