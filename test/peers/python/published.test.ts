import { compareWithPublished } from "../../support/python-comparison.js";

compareWithPublished("tls", "5.5.1");
compareWithPublished("command", "1.2.1");
