// What the Pulumi CLI asks of Purlin, through our language host or through its own.
export { nodeProviderCommand as providerCommand } from "../plugins/source/runtimes.js";
export { packCommand, runPackFolder, runProviderFolder } from "./source-plugins.js";

// Few commands need the generator, so it loads with them.
export const generateSdk: typeof import("./generate.js").generateSdk = async (request, place) =>
  (await import("./generate.js")).generateSdk(request, place);

export const linkSdks: typeof import("./link.js").linkSdks = async (request, program) =>
  (await import("./link.js")).linkSdks(request, program);
