import { decode } from "iconv-lite";

const MARKED: Record<string, string> = { fffe: "utf16le", feff: "utf16be" };

/** Source code and JSON are UTF-8 by definition, unless a byte-order mark says otherwise. For tables, see csv.ts. */
export function decodeText(bytes: Uint8Array, unmarked = "utf8"): string {
  return decode(bytes, markedEncoding(bytes) ?? unmarked);
}

export function markedEncoding(bytes: Uint8Array): string | undefined {
  return MARKED[Buffer.from(bytes.subarray(0, 2)).toString("hex")];
}
