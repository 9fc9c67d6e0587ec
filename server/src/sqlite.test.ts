import { describeDatabaseContract } from "./test-support/database-contract.js";
import { startTestServer } from "./test-support/server.js";

describeDatabaseContract("SQLite", async () => [await startTestServer()]);
