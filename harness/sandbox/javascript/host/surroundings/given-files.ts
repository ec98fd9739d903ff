import type { Buffer } from "buffer/index.js";
import type { LoadRequest } from "../../../protocol.ts";
import { receiveLine, send } from "../channel.ts";
import { fromNode } from "../runtime.ts";
import { TIMER_GLOBALS } from "./timers.ts";

type Options = string | { encoding?: string | null } | undefined;

/** Browsers number a file that is fetched twice. */
const COPY_NUMBER = / ?\(\d+\)(?=\.|$)/;

let paths: string[] = [];
const fetched = new Map<string, Buffer>();

export function setGivenFiles(given: LoadRequest<unknown>["given"]): void {
  paths = given.map(({ path }) => path);
}

/** The file's name first, then its folders from the inside out. */
const partsOf = (path: string): string[] =>
  path
    .toLowerCase()
    .split(/[\\/]/)
    .filter((part) => part !== "" && part !== ".")
    .reverse();

/** As in the Python host: the one that shares the longest ending with the student's path. A tie is no match. */
function find(asked: unknown, among = paths): string | undefined {
  const path = asked instanceof URL ? decodeURIComponent(asked.pathname) : String(asked);
  const [name = "", ...folders] = partsOf(path);
  const named = (wanted: string): string[] => among.filter((other) => partsOf(other)[0] === wanted);
  const likeness = (other: string): number => {
    const own = partsOf(other).slice(1);
    const differing = own.findIndex((part, i) => part !== folders[i]);
    return 4 * (differing < 0 ? own.length + 0.5 : differing) + Number(path.endsWith(other));
  };
  const candidates = named(name).length > 0 ? named(name) : named(name.replace(COPY_NUMBER, ""));
  const [best, next] = candidates.sort((a, b) => likeness(b) - likeness(a));
  return next !== undefined && likeness(next) === likeness(best) ? undefined : best;
}

const folders = (): string[] => [
  ...new Set(paths.flatMap((path) => [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index)))),
];

const existsSync = (path: unknown): boolean => (find(path) ?? find(path, folders())) !== undefined;

function missing(path: unknown): never {
  const offer = paths.slice(0, 5).join(", ") + (paths.length > 5 ? " and others" : "");
  const message = `ENOENT: no such file or directory, '${path}'. The lab gives ${offer}.`;
  throw Object.assign(new Error(message), { code: "ENOENT" });
}

function readFileSync(asked: unknown, options?: Options): string | Buffer {
  const path = find(asked) ?? missing(asked);
  if (!fetched.has(path)) {
    send({ type: "fetch", path });
    fetched.set(path, fromNode().Buffer.from(receiveLine(), "base64"));
  }
  const bytes = fetched.get(path) as Buffer;
  const encoding = typeof options === "string" ? options : options?.encoding;
  return encoding ? bytes.toString(encoding) : fromNode().Buffer.from(bytes);
}

const accessSync = (path: unknown): undefined => (existsSync(path) ? undefined : missing(path));

function readdirSync(asked: unknown): string[] {
  const folder = partsOf(String(asked)).length === 0 ? "" : `${find(asked, folders()) ?? missing(asked)}/`;
  const inside = paths.filter((path) => path.startsWith(folder));
  return [...new Set(inside.map((path) => path.slice(folder.length).split("/")[0]))];
}

const PROMISES = {
  readFile: async (path: unknown, options?: Options) => readFileSync(path, options),
  access: async (path: unknown) => accessSync(path),
  readdir: async (path: unknown) => readdirSync(path),
};

function readFile(path: unknown, ...rest: unknown[]): void {
  const callback = rest.pop() as (error: unknown, content?: unknown) => void;
  PROMISES.readFile(path, rest[0] as Options).then(
    (content) => TIMER_GLOBALS.queueMicrotask(() => callback(null, content)),
    (error) => TIMER_GLOBALS.queueMicrotask(() => callback(error)),
  );
}

/** The reading part of Node's `fs`, over the lab's given files. A lab that gives none has no `fs`. */
export function fileModules(): Array<[string, object]> {
  if (paths.length === 0) return [];
  const constants = { F_OK: 0, R_OK: 4 };
  return [
    ["fs", { readFileSync, existsSync, accessSync, readdirSync, readFile, constants, promises: PROMISES }],
    ["fs/promises", { ...PROMISES, constants }],
  ];
}
