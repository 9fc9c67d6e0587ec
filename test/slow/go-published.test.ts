import { testGoDropIn } from "../support/go-published.js";

const against = "Pulumi's generator";

testGoDropIn("random", "4.21.1");
testGoDropIn("postgresql", "3.18.0");
testGoDropIn("kafka", "3.8.0", { against });
testGoDropIn("docker", "5.0.0", { against });
testGoDropIn("azuread", "6.9.1", { against, namesOnly: true });
testGoDropIn("github", "6.15.0", { against, namesOnly: true });
testGoDropIn("digitalocean", "4.68.0", { against, namesOnly: true });
testGoDropIn("kubernetes", "3.15.1", { against, namesOnly: true });
testGoDropIn("aws-native", "0.7.1", { against, namesOnly: true });
