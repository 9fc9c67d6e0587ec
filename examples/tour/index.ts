import * as purlin from "purlin";
import * as library from "./sdk/nodejs";

const config = new purlin.Config();

const shelf = new library.Shelf("novels", { genre: library.Genre.Fiction });

new library.Book("moby-dick", {
  shelf: shelf.location,
  title: "Moby-Dick",
  copies: config.getNumber("copies"),
});

export const location = shelf.location;
