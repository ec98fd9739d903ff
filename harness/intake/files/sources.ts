import { isNotebook, languageOf } from "../../source/language.ts";
import { LIMITS, Refusal, refuseOver } from "../limits.ts";
import type { SourceFile, Submission } from "../submission.ts";
import { decodeText, markedEncoding } from "../text.ts";
import { bytesOf, type FileItem, shallowestFirst } from "./items.ts";
import { slimNotebook } from "./slim-notebook.ts";

/** The code and notebooks, and then the JSON, for as long as they fit. The work itself is seldom deep or large. */
export async function readSources(files: Map<string, FileItem & { age?: number }>): Promise<Submission> {
  const wanted = [...files].filter(([path]) => languageOf(path) || path.endsWith(".json"));
  const sized = await Promise.all(
    wanted.map(async ([path, file]) => ({ path, file, size: await file.size() })),
  );
  sized.sort(
    (a, b) =>
      Number(!languageOf(a.path)) - Number(!languageOf(b.path)) ||
      shallowestFirst(a.path, b.path) ||
      a.size - b.size,
  );
  const reader = new SourceReader();
  const read = new Map<string, SourceFile>();
  const unread: Submission["unread"] = [];
  for (const { path, file } of sized) {
    try {
      read.set(path, { ...(await reader.read(path, file)), ...(file.age && { age: file.age }) });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (languageOf(path)) unread.push({ path, reason: error.message });
    }
  }
  return { files: wanted.flatMap(([path]) => read.get(path) ?? []), unread };
}

/** Reads one submission's code within its limits. A file that is refused uses none of the room for code. */
export class SourceReader {
  #files = 0;
  #codeBytes = 0;
  #notebookBytes = 0;

  async read(path: string, file: FileItem): Promise<SourceFile> {
    const size = await file.size();
    const subject = `With ${path}, the size of the code`;
    refuseOver("codeFiles", this.#files + 1, `With ${path}, the number of code files`);
    let text: string;
    if (isNotebook(path)) {
      refuseOver("unpackedBytes", this.#notebookBytes + size, `With ${path}, the size of the notebooks`);
      this.#notebookBytes += size;
      text = await slimNotebook(path, asUtf8(file));
    } else {
      refuseOver("codeBytes", this.#codeBytes + size, subject);
      // The size of a gzipped file is known only once it is read.
      const bytes = await bytesOf(file.stream(), LIMITS.codeBytes + 1);
      refuseOver("codeBytes", bytes.length, subject);
      text = decodeText(bytes);
    }
    refuseOver("codeBytes", this.#codeBytes + text.length, subject);
    this.#codeBytes += text.length;
    this.#files++;
    return { path, text };
  }
}

async function* asUtf8(file: FileItem): AsyncIterable<Buffer> {
  const encoding = markedEncoding(await bytesOf(file.stream(), 2));
  if (!encoding) return yield* file.stream();
  const decoder = new TextDecoder(encoding);
  for await (const chunk of file.stream()) yield Buffer.from(decoder.decode(chunk, { stream: true }));
}
