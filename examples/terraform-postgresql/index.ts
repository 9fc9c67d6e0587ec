import * as postgresql from "@pulumi/postgresql";
import * as purlin from "purlin";
import * as system from "purlin/system";

const server = new purlin.Config("postgresql");
const name = `shop_${purlin.getStack()}`;

const password = new system.Password("owner", { special: false });
const owner = new postgresql.Role("owner", { name: `${name}_owner`, login: true, password: password.result });
const database = new postgresql.Database("shop", { name, owner: owner.name });

// Otherwise every role of the server may connect to it.
new postgresql.Grant("closed", { role: "public", database: database.name, objectType: "database", privileges: [] });

const address = `${server.require("host")}:${server.get("port") ?? 5432}`;
export const url = purlin.interpolate`postgres://${owner.name}:${password.result}@${address}/${database.name}`;
