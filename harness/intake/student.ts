import type { Submission } from "./submission.ts";

export type Layout =
  "folder" | "repositories" | "canvas" | "moodle" | "brightspace" | "blackboard" | "gradescope";

/** Their downloads say when work came in. In the others, a time is the roster's. */
export const OWN_TIMES: Layout[] = ["brightspace", "blackboard", "gradescope"];

/** What a download and a roster say about one student or group. It is stored, so it is plain data. */
export interface Student {
  /** The LMS's id; in a plain folder, the entry's name without its extension. Unique in a class. */
  id: string;
  name?: string;
  /** The roster's id, when it is another. It is their `id` for as long as they have handed nothing in. */
  rosterId?: string;
  /** A roster lists them as one person, under a name. */
  namedByRoster?: true;
  /** The institution's number, when known. */
  studentNumber?: string;
  /** ISO 8601. Without an offset, it is in the lab's time zone. */
  submittedAt?: string;
  /** Each time that the sources allow, where they give no single one. Empty when it cannot be read. */
  possibleTimes?: string[];
  /** The roster shows that they have an extension. */
  hasExtension?: true;
  /** The times of the attempts that this one replaced. */
  earlierAttempts?: string[];
  /** The LMS calls the work late but gives no time. */
  markedLate?: true;
  /** Set for the members of a group, who share it and one piece of work. */
  group?: string;
  /** No work was found, but some that could not be attributed may be theirs, so the mark is held. `flags` say why. */
  unsettled?: true;
  /** Why this may be the wrong work for this person, one sentence each. Each holds the mark. */
  doubts?: string[];
  /** What a person should know, one sentence each. They hold no mark. */
  flags: string[];
  /** What the gradebook export needs to find this student again. */
  lms: Record<string, string>;
}

export interface HandIn {
  student: Student;
  /** Absent when nothing was handed in. */
  work?: {
    /** Where `labgrade check` would find the same work, if anywhere. */
    path?: string;
    /** Changes whenever the content does, and costs far less than `open`. */
    fingerprint(): Promise<string>;
    /** `attachments` are the files that are not code, such as the written report. */
    open(): Promise<{ submission: Submission; attachments: Attachment[] }>;
  };
}

export interface Attachment {
  path: string;
  read(): Promise<Buffer>;
}

export interface ClassDownload {
  layout: Layout;
  /** Sorted by id. */
  handIns: HandIn[];
  /** Files that belong to nobody, and roster rows that match ambiguously, one sentence each. */
  unattributed: string[];
  /** What the download alone says. */
  beforeRoster: { found: HandIn[]; unattributed: string[] };
  close(): Promise<void>;
}
