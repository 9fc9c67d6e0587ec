import { PolicyPack } from "purlin/policy";
import { pack } from "./policies.js";

new PolicyPack("house-rules", pack);
