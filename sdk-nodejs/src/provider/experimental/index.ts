export { ComponentProvider, componentProviderHost } from "./component-provider.js";
export type { ComponentProviderOptions } from "./component-provider.js";
export { getPulumiComponents, isComponentResourceConstructor, validateExplicitComponents } from "./components.js";
export type { ComponentResourceConstructor } from "./components.js";
