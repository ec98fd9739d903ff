import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { PassThrough, Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { pack } from "tar-stream";
import yauzl from "yauzl";
import yazl from "yazl";

/** Files' contents by their paths. */
export type Tree = Record<string, string | Buffer>;

const FIXED_TIME = new Date(2026, 9, 3);

export function zipOf(tree: Tree, options: { mode?: number; compress?: boolean } = {}): Promise<Buffer> {
  const zip = new yazl.ZipFile();
  for (const [path, content] of Object.entries(tree)) {
    // Lazily, or a large class would start all its compressors at once.
    zip.addReadStreamLazy(path, { mtime: FIXED_TIME, ...options }, (give) =>
      give(null, Readable.from([Buffer.from(content)])),
    );
  }
  zip.end();
  return buffer(zip.outputStream);
}

export function tarOf(tree: Tree, links: Record<string, string> = {}): Promise<Buffer> {
  const tar = pack();
  for (const [name, content] of Object.entries(tree)) tar.entry({ name, mtime: FIXED_TIME }, content);
  for (const [name, linkname] of Object.entries(links)) tar.entry({ name, linkname, type: "link" });
  tar.finalize();
  return buffer(tar as AsyncIterable<Buffer>);
}

export async function unzip(bytes: Buffer): Promise<Record<string, string>> {
  const zip = await yauzl.fromBufferPromise(bytes);
  const texts: Record<string, string> = {};
  for await (const entry of zip.eachEntry()) {
    const stream = await zip.openReadStreamPromise(entry);
    texts[entry.fileName] = String(await buffer(stream.pipe(new PassThrough())));
  }
  return texts;
}

export function writeTree(folder: string, tree: Tree): void {
  for (const [path, content] of Object.entries(tree)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
}

export function prefixed(prefix: string, tree: Tree): Tree {
  return Object.fromEntries(Object.entries(tree).map(([path, content]) => [prefix + path, content]));
}
