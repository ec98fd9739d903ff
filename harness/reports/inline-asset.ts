import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { assetPath } from "../assets.ts";

export interface InlineAsset {
  text: string;
  hash: string;
}

/** Joins files under `templates/`. */
export function inlineAsset(...names: string[]): InlineAsset {
  const files = names.map((name) => readFileSync(assetPath(`templates/${name}`), "utf8"));
  // A browser hashes the text after it has turned CRLF into LF.
  const text = files.join("").replaceAll("\r\n", "\n");
  return { text, hash: `sha256-${createHash("sha256").update(text).digest("base64")}` };
}
