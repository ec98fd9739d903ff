import type { VNode } from "preact";
import { NOTE } from "../../marks/entries.ts";
import { showLine } from "./code.tsx";
import { confirmHolds, decide, entriesOf, keep, maximumOf, present } from "./decide.ts";
import { askExtension, askFile, askOverride, askTime, codeFiles } from "./forms.ts";
import { describe, fieldName, whenOf } from "./history.tsx";
import { inTurn } from "./session.ts";
import { klass, masked, pulse } from "./state.ts";

/** Entries that disagree, or that were made for other work. */
function Choice({ field }: { field: string }): VNode {
  const withdraw = (): Promise<void> => decide(field, { value: null }, { isFinal: true });
  const canKeep = present().disputed.includes(field) || !field.startsWith("@");
  return (
    <div class="choice">
      <h4>
        {fieldName(field)}{" "}
        <button type="button" class="plain soft" onClick={() => inTurn(withdraw)}>
          Clear
        </button>
      </h4>
      {entriesOf(field).map((entry) => (
        <p key={entry.id}>
          <span>
            <b>{entry.by}</b> <small>{whenOf(entry)}</small>
            <br />
            {masked(describe(entry))}
          </span>
          {canKeep && (
            <button
              type="button"
              aria-label={`Keep ${entry.by}'s`}
              onClick={() => inTurn(() => keep(field, entry))}
            >
              Keep
            </button>
          )}
        </p>
      ))}
    </div>
  );
}

/** Why the mark is held, and each way to settle it. */
export function Held(): VNode | null {
  const { row, result, disputed, entries, work, holds } = present();
  if (row.held.length === 0) return null;
  const isStale = (field: string): boolean =>
    field !== NOTE &&
    field !== "confirm" &&
    entriesOf(field).every((entry) => (entry.work ?? work) !== work || entry.outOf !== maximumOf(field));
  const isAboutTime = klass.value?.hasLateRule && holds.some((key) => /time|submitted/.test(key));
  const fields = Object.keys(entries).filter((field) => disputed.includes(field) || isStale(field));
  const slip = result.failure?.location;
  const isCatchingUp =
    row.held.some((reason) => reason.includes("has not been graded yet")) && !pulse.value?.reports.problem;
  if (isCatchingUp)
    return (
      <section class="card held" aria-label="Held" aria-busy>
        <h3>Grading the copy…</h3>
      </section>
    );
  return (
    <section class="card held" aria-label="Held">
      <h3>Held, and left out of exports</h3>
      {row.held.map((reason) => (
        <p key={reason}>{masked(reason)}</p>
      ))}
      {fields.map((field) => (
        <Choice key={field} field={field} />
      ))}
      <footer>
        {codeFiles().length > 1 && (
          <button type="button" onClick={askFile}>
            Pick the file
          </button>
        )}
        {slip && (
          <button type="button" onClick={() => showLine(slip)}>
            Go to the line
          </button>
        )}
        {isAboutTime && (
          <button type="button" onClick={askTime}>
            Give the time
          </button>
        )}
        {isAboutTime && (
          <button type="button" onClick={askExtension}>
            Give an extension
          </button>
        )}
        <button type="button" onClick={askOverride}>
          Enter the final mark
        </button>
        {holds.length > 0 && (
          <button type="button" onClick={() => inTurn(confirmHolds)}>
            <kbd>Y</kbd> Confirm as it stands
          </button>
        )}
      </footer>
    </section>
  );
}
