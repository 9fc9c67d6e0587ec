import { testPublishedGoPackage } from "../support/go-published.js";

testPublishedGoPackage("random", "4.21.1");
testPublishedGoPackage("command", "1.2.1");
testPublishedGoPackage("postgresql", "3.18.0");
testPublishedGoPackage("docker", "5.0.0");
testPublishedGoPackage("azuread", "6.9.1");
testPublishedGoPackage("github", "6.15.0");
