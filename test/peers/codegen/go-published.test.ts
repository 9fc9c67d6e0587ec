import { testPublishedGoPackage } from "../../support/go-published.js";

testPublishedGoPackage("tls", "5.5.1");
testPublishedGoPackage("kafka", "3.8.0");
