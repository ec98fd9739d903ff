import { isSeq, parseDocument } from "yaml";
import { parseWrittenDate } from "../../tables/dates.ts";

/** What the metadata says of one active submission. */
export interface Metadata {
  submitters: Array<{ name?: string; sid?: string; email?: string }>;
  createdAt?: string;
  history: Array<{ id?: string; createdAt?: string }>;
}

/** The autograder's output, which is most of the file and is not needed. */
const RESULTS = /^( +):results:.*\n(?:\1 .*\n|\n)*/gm;

/** Each record is parsed alone, so that memory stays flat and one that is damaged costs no other. */
export function readMetadata(text: string): Map<string, Metadata> {
  const records = new Map<string, Metadata>();
  const chunks = text
    .replaceAll("\r\n", "\n")
    .replace(/^(\uFEFF|\.\.\.$|---$)/gm, "")
    .replace(RESULTS, "")
    .split(/^(?=["']?submission_\d+["']?:)/m);
  for (const chunk of chunks) {
    const [name] = /submission_\d+/.exec(chunk) ?? [];
    if (!name) continue;
    // The failsafe schema keeps `00412` as text.
    const document = parseDocument(chunk, { schema: "failsafe", uniqueKeys: false });
    const textAt = (...path: Array<string | number>): string | undefined => {
      const value = document.getIn([name, ...path]);
      return typeof value === "string" && !/^(null|~|)$/.test(value) ? value.normalize("NFC") : undefined;
    };
    const indicesOf = (key: string): number[] => {
      const list = document.getIn([name, key]);
      return isSeq(list) ? [...list.items.keys()] : [];
    };
    records.set(name, {
      submitters: indicesOf(":submitters").map((index) => ({
        name: textAt(":submitters", index, ":name"),
        sid: textAt(":submitters", index, ":sid"),
        email: textAt(":submitters", index, ":email"),
      })),
      createdAt: parseWrittenDate(textAt(":created_at") ?? ""),
      history: indicesOf(":history").map((index) => ({
        id: textAt(":history", index, ":id"),
        createdAt: parseWrittenDate(textAt(":history", index, ":created_at") ?? ""),
      })),
    });
  }
  return records;
}
