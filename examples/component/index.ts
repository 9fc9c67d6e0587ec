import * as purlin from "purlin";
import { Site } from "./site.js";

const site = new Site("docs", {
  folder: "out",
  pages: { index: `<h1>Hello from ${purlin.getStack()}</h1>\n` },
  private: new purlin.Config().getBoolean("private"),
});

export const checksums = site.checksums;
