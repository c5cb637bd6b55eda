// On BOJ, a Node program finds its input under each of these paths.
const fs = require("fs");
const INPUT_PATHS = ["/dev/stdin", "./dev/stdin", "dev/stdin"];
const { createReadStream, readFileSync } = fs;

/** @type {(path: fs.PathOrFileDescriptor, options?: any) => any} */
fs.readFileSync = (path, options) => readFileSync(INPUT_PATHS.includes(String(path)) ? 0 : path, options);

/** @type {(path: fs.PathLike, options?: any) => fs.ReadStream} */
fs.createReadStream = (path, options) =>
  INPUT_PATHS.includes(String(path)) ? process.stdin : createReadStream(path, options);
