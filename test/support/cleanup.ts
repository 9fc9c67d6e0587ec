import { afterAll } from "vitest";
import { removeScratch } from "./files.js";

afterAll(removeScratch);
