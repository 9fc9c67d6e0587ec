// The process of a program that our own host starts. It takes its orders from a pipe.
import { FILE_LOG_VARIABLE } from "@purlin/support";
import { waitForReader } from "@purlin/support/processes";
import { logFileUse } from "../runner/file-log.js";
import { serveHost } from "../runner/program.js";

// A program that prints faster than the engine reads would fill its own memory, and lose the rest when it exits.
waitForReader(process.stdout);
waitForReader(process.stderr);
const fileLog = process.env[FILE_LOG_VARIABLE];
if (fileLog) logFileUse(fileLog);
serveHost();
