import { detect } from "chardet";
import { decode } from "iconv-lite";

/** Text in whichever encoding it was saved, without its byte-order mark. */
export function decodeText(bytes: Uint8Array): string {
  return decode(bytes, detect(bytes) ?? "utf8");
}
