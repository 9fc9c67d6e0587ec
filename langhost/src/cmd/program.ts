// The process of a program that our own host starts. It takes its orders from a pipe.
import { waitForReader } from "@purlin/support/processes";
import { serveHost } from "../runner/program.js";

// A program that prints faster than the engine reads would fill its own memory, and lose the rest when it exits.
waitForReader(process.stdout);
waitForReader(process.stderr);
serveHost();
