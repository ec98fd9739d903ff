const MARKED: Record<string, string> = { fffe: "utf-16le", feff: "utf-16be" };

/** Source code and JSON are UTF-8 by definition, unless a byte-order mark says otherwise. For tables, see csv.ts. */
export function decodeText(bytes: Uint8Array): string {
  return new TextDecoder(markedEncoding(bytes)).decode(bytes);
}

export function markedEncoding(bytes: Uint8Array): string | undefined {
  return MARKED[Buffer.from(bytes.subarray(0, 2)).toString("hex")];
}
