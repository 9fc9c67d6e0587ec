import * as notes from "@example/notes";
import * as pulumi from "purlin";
import * as system from "purlin/system";

const token = new system.Password("token", { special: false });
const service = new system.Command("service", {
  create: "node service.mjs start",
  delete: "node service.mjs stop",
  environment: { NOTES_TOKEN: token.result },
});

// A command's output is secret when an input is. This one is only an address.
export const url = pulumi.unsecret(service.stdout);
const provider = new notes.Provider("local", { url, token: token.result });

const welcome = new notes.Note("welcome", { folder: "inbox", text: "Hello" }, { provider });
const chores = new notes.Checklist("chores", { folder: "home", items: ["Shop", "Cook"] }, { providers: [provider] });

export const link = welcome.link;
export const summary = chores.summarize({ title: "Today" }).summary;
export const inbox = notes.countNotesOutput({ folder: welcome.folder }, { provider }).count;
