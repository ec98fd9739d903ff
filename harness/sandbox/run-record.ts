import type { Picture, Plot, ProgramRun, RunFailure } from "../paper/program-run.ts";
import { LIMITS } from "./limits.ts";
import type { Reply } from "./replies.ts";
import { shortened, Transcript } from "./transcript.ts";

const PNG_START = Buffer.from("89504e470d0a1a0a0000000d49484452", "hex");

/** Nothing unless it is a PNG of a size that a page can afford. */
function pictureFrom({ png, boxes }: Reply<"picture">): Picture | undefined {
  const bytes = Buffer.from(png, "base64");
  if (bytes.length < PNG_START.length + 8 || !bytes.subarray(0, PNG_START.length).equals(PNG_START)) return;
  const [width, height] = [0, 4].map((offset) => bytes.readUInt32BE(PNG_START.length + offset));
  if (Math.max(width, height) > LIMITS.picturePixels || Math.min(width, height) === 0) return;
  return { png: bytes.toString("base64"), width, height, boxes };
}

/** Gathers what one process says while it runs a whole program. */
export class RunRecord {
  readonly plots: Plot[] = [];
  readonly failures: RunFailure[] = [];
  observed = "";
  #plotsLeftOut = false;
  readonly #printed = new Transcript(LIMITS.programPrintedCharacters);
  #drawingSeconds = 0;

  /** False for a message that is no part of a run. `excuse` is told of time that went on a picture. */
  take(reply: Reply, excuse: (seconds: number) => void): boolean {
    if (reply.type === "printed") this.#printed.add(reply.text);
    else if (reply.type === "observed") this.observed += reply.text;
    else if (reply.type === "plotsLeftOut") this.#plotsLeftOut = true;
    else if (reply.type === "plot") this.plots.push(reply.plot);
    else if (reply.type === "failed") this.failures.push(reply.failure);
    else if (reply.type === "picture") this.#takePicture(reply, excuse);
    else return false;
    return true;
  }

  read(lost: RunFailure[], stopped?: RunFailure): ProgramRun {
    return {
      plots: this.plots.slice(0, LIMITS.plots),
      plotsLeftOut: this.#plotsLeftOut || this.plots.length > LIMITS.plots,
      printed: this.#printed.read(),
      failures: [...lost, ...this.failures].slice(0, LIMITS.notes).map(shortened),
      ...(stopped && { stopped }),
    };
  }

  #takePicture(reply: Reply<"picture">, excuse: (seconds: number) => void): void {
    const plot = this.plots.at(-1);
    const picture = pictureFrom(reply);
    if (plot && picture?.boxes.length === plot.axes.length) plot.picture = picture;
    // The last picture may overshoot the allowance.
    const seconds = Math.min(
      Math.max(reply.seconds || 0, 0),
      2 * LIMITS.drawingSeconds - this.#drawingSeconds,
    );
    this.#drawingSeconds += seconds;
    excuse(seconds);
  }
}
