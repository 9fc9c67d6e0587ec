import { testGoDropIn } from "../../support/go-published.js";

testGoDropIn("tls", "5.5.1");
testGoDropIn("command", "1.2.1");
