// The packages of these names, which are plain JavaScript, and not the parts of Node.
export { Buffer } from "buffer/index.js";
export { EventEmitter } from "events";
