import { Fragment, type VNode } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { NOTE } from "../../marks/entries.ts";
import type { Listing } from "../../similarity/listings.ts";
import { entriesOf, present } from "./decide.ts";
import { askMend, askNote, isAt, type Place } from "./forms.ts";
import { highlighted, type Token } from "./highlight.ts";
import { focusOn, masked, pane } from "./state.ts";

const anchorOf = ({ file, cell, line }: Place): string => `${file}:${cell ?? ""}:${line}`;

export function showLine(place: Place): void {
  pane.value = "code";
  focusOn.value = anchorOf(place);
}

function CodeLine({ place, tokens }: { place: Place; tokens: Token[] }): VNode {
  const { result, work } = present();
  const here = isAt(place);
  const text = tokens.map(([piece]) => piece).join("");
  const notes = entriesOf(NOTE).filter((note) => here(note) && note.work === work);
  const edit = result.mended?.edits.find(here);
  const faults = result.failure
    ? [result.failure]
    : result.checks.filter(({ status }) => status === "failed");
  const messages = new Set(
    faults.flatMap(({ location, message }) => (location && here(location) ? [message] : [])),
  );
  return (
    <Fragment>
      <div class={`line ${edit ? "was" : ""} ${messages.size > 0 ? "faulty" : ""}`} id={anchorOf(place)}>
        <button
          type="button"
          class="number"
          aria-label={`Comment on line ${place.line}`}
          onClick={() => askNote(place, text)}
        >
          {place.line}
        </button>
        <code>
          {tokens.map(([piece, classes]) =>
            classes ? <span class={classes}>{masked(piece)}</span> : masked(piece),
          )}
        </code>
        <span class="tools">
          <button type="button" tabIndex={-1} onClick={() => askNote(place, text)}>
            Comment
          </button>
          {result.checks.length > 0 && (
            <button type="button" onClick={() => askMend(place, text)}>
              Mend
            </button>
          )}
        </span>
      </div>
      {edit && (
        <div class="line now">
          <span class="number">+</span>
          <code>{masked(edit.now)}</code>
        </div>
      )}
      {[...messages].map((message) => (
        <p key={message} class="aside fault">
          {masked(message ?? "")}
        </p>
      ))}
      {notes.map(({ id, by, value }) => (
        <p key={id} class="aside">
          <b>{by}</b> {value}
        </p>
      ))}
    </Fragment>
  );
}

function Section({ listing }: { listing: Listing }): VNode {
  const { file, cell, text } = listing;
  const lines = useMemo(() => highlighted(listing), [text]);
  const isGraded = cell === undefined && present().result.entry?.split(", ").includes(file);
  return (
    <section>
      <h3>
        {masked(file)}
        {cell !== undefined && `, cell ${cell}`} {isGraded && <span class="tag">graded</span>}
      </h3>
      {lines.map((tokens, index) => (
        <CodeLine key={index} place={{ file, cell, line: index + 1 }} tokens={tokens} />
      ))}
    </section>
  );
}

export function Code(): VNode {
  const { listings, row } = present();
  useEffect(() => {
    document.getElementById(focusOn.value ?? "")?.scrollIntoView({ block: "center" });
    focusOn.value = undefined;
  }, [focusOn.value]);
  if (listings.length === 0) return <p class="empty">There is no code to show.</p>;
  return (
    <div class="code" key={row.id}>
      {listings.map((listing) => (
        <Section key={`${listing.file} ${listing.cell}`} listing={listing} />
      ))}
    </div>
  );
}
