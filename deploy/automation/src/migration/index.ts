export { migrateStack } from "./migrate.js";
