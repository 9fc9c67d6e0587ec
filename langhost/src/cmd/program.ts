// The process of a program that our own host starts. It takes its orders from a pipe.
import "@purlin/support/fast-start";
import { serveHost } from "../runner/program.js";

serveHost();
