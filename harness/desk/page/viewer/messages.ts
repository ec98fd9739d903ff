import type { Document } from "../../views.ts";

export interface Exhibit {
  /** The same for the same file, so that one that was drawn ahead is found again. */
  key: string;
  kind: Document["kind"];
  content: Blob;
}

/** From the desk to the frame that shows students' files. */
export interface ToViewer {
  /** The key of what to show. Until it has been loaded, nothing is shown. */
  show?: string;
  load?: Exhibit;
  /** In heights of the frame. */
  scroll?: number;
  zoom?: number;
}

/** All that the frame can tell the desk. */
export interface FromViewer {
  isReady?: true;
  shown?: string;
}
