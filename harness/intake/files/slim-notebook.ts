import { overLimit } from "../limits.ts";

/** All that is read of a notebook, at any level. Every other field's value is skipped. */
const KEPT = new Set(
  `nbformat nbformat_minor worksheets cells cell_type id source input execution_count
  metadata tags kernelspec language_info name display_name language`.split(/\s+/),
);
const LONGEST_KEY = 20;
/** Above the limit on code, since Colab puts a text cell's pictures in its source. */
const MOST_BYTES = 40 * 2 ** 20;
const MOST_VALUES = 500_000;
const PICTURE = /(?<=data:[\w/+.-]{1,40};base64,)[\w+/=]+/g;

const [QUOTE, BACKSLASH, COLON, COMMA, OPEN_LIST, CLOSE_LIST, OPEN_RECORD, CLOSE_RECORD] =
  Buffer.from('"\\:,[]{}');
const SKIPPED = Buffer.from("[]");

/**
 * A notebook's cells and kernel, without ever holding its outputs. Those are not parsed either, which a JSON
 * library would insist on: Jupyter writes NaN in them. A damaged notebook stays damaged.
 */
export async function slimNotebook(path: string, utf8: AsyncIterable<Buffer>): Promise<string> {
  const sieve = new Sieve();
  for await (const chunk of utf8) {
    sieve.add(chunk);
    if (sieve.isFull) throw overLimit("codeBytes", `With ${path}, the size of the code`);
  }
  const text = sieve.text();
  try {
    return JSON.stringify(JSON.parse(text, withoutPictures), [...KEPT, "outputs"]);
  } catch {
    return text;
  }
}

function withoutPictures(this: { cell_type?: unknown }, key: string, value: unknown): unknown {
  if (key !== "source" || this.cell_type !== "markdown") return value;
  return [value].flat().join("").replace(PICTURE, "");
}

/** Copies JSON, with `[]` for the value of each field that is not kept. */
class Sieve {
  readonly #kept: Buffer[] = [];
  #bytes = 0;
  #values = 0;
  #inString = false;
  #isEscaped = false;
  /** The start of the last string. */
  #key = "";
  /** How deep in a skipped value, or -1 outside one. */
  #depth = -1;

  get isFull(): boolean {
    return this.#bytes > MOST_BYTES || this.#values > MOST_VALUES;
  }

  text(): string {
    return new TextDecoder().decode(Buffer.concat(this.#kept));
  }

  add(chunk: Buffer): void {
    for (let at = 0; at < chunk.length; )
      at = this.#depth < 0 ? this.#copy(chunk, at) : this.#skip(chunk, at);
  }

  /** Returns where it stopped: at the chunk's end, or at a value to skip. */
  #copy(chunk: Buffer, start: number): number {
    let at = start;
    while (at < chunk.length && this.#depth < 0) {
      const byte = chunk[at++];
      if (this.#inString) {
        this.#followString(byte);
        if (this.#inString && this.#key.length < LONGEST_KEY) this.#key += String.fromCharCode(byte);
      } else if (byte === QUOTE) {
        this.#inString = true;
        this.#key = "";
      } else if (byte === COLON && !KEPT.has(this.#key)) this.#depth = 0;
      else if (byte === COMMA || byte === OPEN_LIST) this.#values++;
    }
    // A copy, or the whole chunk would stay in memory.
    this.#kept.push(Buffer.concat([chunk.subarray(start, at), ...(this.#depth < 0 ? [] : [SKIPPED])]));
    this.#values++;
    this.#bytes += at - start;
    return at;
  }

  /** Returns where it stopped: at the chunk's end, or just past the value. */
  #skip(chunk: Buffer, start: number): number {
    for (let at = start; at < chunk.length; at++) {
      const byte = chunk[at];
      if (this.#inString) this.#followString(byte);
      else if (byte === QUOTE) this.#inString = true;
      else if (byte === OPEN_LIST || byte === OPEN_RECORD) this.#depth++;
      else if (byte === CLOSE_LIST || byte === CLOSE_RECORD || (byte === COMMA && this.#depth === 0)) {
        if (--this.#depth < 0) return at;
      }
    }
    return chunk.length;
  }

  #followString(byte: number): void {
    this.#inString = this.#isEscaped || byte !== QUOTE;
    this.#isEscaped = !this.#isEscaped && byte === BACKSLASH;
  }
}
