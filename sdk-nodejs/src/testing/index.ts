// What `purlin/testing` exports.
export { MockMonitor, setMockOptions, setMocks } from "../mocks/index.js";
export type { MockCallArgs, MockCallResult, MockResourceArgs, MockResourceResult, Mocks } from "../mocks/types.js";
export { setAllConfig, setConfig } from "../runtime/config.js";
export { simulate } from "./simulate.js";
export type { SimulatedCall, SimulatedOptions, SimulatedResource, Simulation, SimulationOptions } from "./types.js";
export { valueOf } from "./value-of.js";
