export { serverFS } from "typescript/fs";
export { API } from "typescript/sync";
