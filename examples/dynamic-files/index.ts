import * as pulumi from "purlin";
import { TextFile } from "./text-file.js";

const text = new pulumi.Config().get("greeting") ?? "Hello";
const greeting = new TextFile("greeting", { path: "out/greeting.txt", text });
new TextFile("checksum", { path: "out/greeting.sha256", text: greeting.sha256 });

export const sha256 = greeting.sha256;
