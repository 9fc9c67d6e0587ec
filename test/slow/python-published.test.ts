import { compareWithPublished } from "../support/python-comparison.js";

compareWithPublished("random", "4.21.1");
compareWithPublished("std", "2.3.2");
compareWithPublished("postgresql", "3.18.0");
compareWithPublished("docker", "5.0.0");
compareWithPublished("azuread", "6.9.1");
compareWithPublished("github", "6.15.0");
