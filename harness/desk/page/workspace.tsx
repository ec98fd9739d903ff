import type { VNode } from "preact";
import { addressOf } from "./api.ts";
import { Checks } from "./checks.tsx";
import { Code } from "./code.tsx";
import { entryOf, present } from "./decide.ts";
import { askComment, askExtension, askFile, askOverride, askTime, codeFiles } from "./forms.ts";
import { Held } from "./held.tsx";
import { Actions } from "./history.tsx";
import { step } from "./keys.tsx";
import { Report } from "./report.tsx";
import { Mark } from "./rubric.tsx";
import { inTurn, showNextWaiting } from "./session.ts";
import {
  filter,
  isListOpen,
  klass,
  labelOf,
  masked,
  namesHidden,
  type Pane,
  pane,
  pulse,
  shown,
} from "./state.ts";

const TABS: Array<[Pane, label: string, key: string]> = [
  ["report", "Report", "R"],
  ["figures", "Figures", "F"],
  ["code", "Source", "S"],
  ["feedback", "Student's view", "V"],
];

export function Work(): VNode {
  const { row, figures, result } = present();
  const isPage = pane.value === "figures" || pane.value === "feedback";
  const content = pane.value === "figures" ? figures : JSON.stringify(result);
  return (
    <main class="work">
      <div class="tabs">
        <button
          type="button"
          class="list-toggle"
          aria-label="List the students"
          onClick={() => {
            isListOpen.value = !isListOpen.value;
          }}
        >
          ☰
        </button>
        {TABS.map(([name, label, key]) => (
          <button
            type="button"
            key={name}
            aria-pressed={pane.value === name}
            onClick={() => {
              pane.value = name;
            }}
          >
            {label} <kbd>{key}</kbd>
          </button>
        ))}
      </div>
      <div class="panes">
        <Report />
        {pane.value === "code" && <Code />}
        {isPage && (
          <iframe
            key={`${pane.value} ${row.id} ${content}`}
            title={pane.value}
            sandbox="allow-scripts"
            src={addressOf(pane.value, { student: row.id })}
          />
        )}
      </div>
    </main>
  );
}

function Total(): VNode {
  const { row, result } = present();
  const pending = row.held.length > 0 ? "held" : row.owed.length > 0 ? "to mark" : "no mark";
  return (
    <output class="total" aria-label="Final mark">
      {row.finalScore === null ? (
        <span class={`tag ${row.held.length > 0 ? "held" : "owed"}`}>{pending}</span>
      ) : (
        <b>{shown(row.finalScore)}</b>
      )}{" "}
      / {result.maxFinalScore}
    </output>
  );
}

function Particulars(): VNode {
  const { result, history, submittedAt } = present();
  const hasTimes = klass.value?.hasLateRule;
  const [override, extension] = [entryOf("override"), entryOf("extension")];
  return (
    <section class="card" aria-label="The whole work">
      {result.comment && <p class="said">{result.comment}</p>}
      {override && (
        <p class="said">
          <b>{override.by}</b> set the final mark to {override.value}
          {override.reason && `: ${override.reason}`}
        </p>
      )}
      {hasTimes && submittedAt && <p class="soft">Handed in {submittedAt.replace("T", " ")}.</p>}
      {extension && <p class="soft">Extended to {String(extension.value).replace("T", " ")}.</p>}
      {result.flags?.map((flag) => (
        <p key={flag} class="soft">
          {masked(flag)}
        </p>
      ))}
      <footer>
        <button type="button" onClick={askComment}>
          <kbd>C</kbd> Comment
        </button>
        {hasTimes && (
          <button type="button" onClick={askTime}>
            Time
          </button>
        )}
        {hasTimes && (
          <button type="button" onClick={askExtension}>
            Extension
          </button>
        )}
        {codeFiles().length > 1 && (
          <button type="button" onClick={askFile}>
            File to grade
          </button>
        )}
        <button type="button" onClick={askOverride}>
          Override
        </button>
      </footer>
      {history.length > 0 && (
        <details>
          <summary>History ({history.length})</summary>
          <Actions actions={history} />
        </details>
      )}
    </section>
  );
}

export function Marks(): VNode {
  const { row, result, team } = present();
  const marks = klass.value?.marks ?? [];
  const company = pulse.value?.others.filter(({ student }) => student === row.id) ?? [];
  return (
    <aside class="marks" aria-label="Marks">
      <header>
        <h2>
          <bdi>{labelOf(row.id)}</bdi>
          {row.name && !namesHidden.value && <small>{row.id}</small>}
        </h2>
        <Total />
      </header>
      <div class="cards" key={row.id}>
        {company.map(({ marker }) => (
          <p key={marker} class="banner">
            {marker} has this student open too.
          </p>
        ))}
        {team.length > 0 && <p class="banner">Entries here also go to {team.map(labelOf).join(", ")}.</p>}
        {result.overridden && (
          <p class="banner">The final mark is overridden, so the points below do not count.</p>
        )}
        {result.late && <p class="banner">{result.late.message}</p>}
        <Held />
        {marks.map((mark, at) => (
          <Mark key={mark.id} mark={mark} at={at} />
        ))}
        <Checks />
        <Particulars />
      </div>
      <footer>
        <button type="button" aria-label="Previous student" onClick={() => step(-1)}>
          ←
        </button>
        <button type="button" aria-label="Next student" onClick={() => step(1)}>
          →
        </button>
        <button type="button" class="primary" onClick={() => inTurn(showNextWaiting)}>
          Next {filter.value === "held" || marks.length === 0 ? "held" : "unmarked"} <kbd>N</kbd>
        </button>
      </footer>
    </aside>
  );
}
