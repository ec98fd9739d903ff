import type { VNode } from "preact";
import { NOTE } from "../../marks/entries.ts";
import type { CheckResult } from "../../scoring/result.ts";
import type { StudentView } from "../views.ts";
import { showLine } from "./code.tsx";
import { entriesOf, entryOf, present } from "./decide.ts";
import { askPoints } from "./forms.ts";
import { focusOn, klass, masked, screen, shown } from "./state.ts";

const SYMBOLS = { passed: "✓", failed: "✗", carried: "↳", blocked: "?", "not-run": "○" };
const WORST_FIRST = ["failed", "blocked", "not-run", "carried", "passed"] as const;

function Status({ status }: Pick<CheckResult, "status">): VNode {
  return (
    <span class={`symbol ${status}`} role="img" aria-label={status}>
      {SYMBOLS[status]}
    </span>
  );
}

export function Example({ example }: { example: CheckResult["counterexample"] }): VNode | null {
  if (!example) return null;
  const facts = [
    ...example.inputs,
    { name: "expected", value: example.expected },
    { name: "actual", value: example.actual },
  ];
  return (
    <pre class="example">
      {facts.flatMap(({ name, value }) => (value === undefined ? [] : `${name} = ${value}`)).join("\n")}
    </pre>
  );
}

function Said({ field }: { field: string }): VNode | null {
  const entry = entryOf(field);
  return entry ? (
    <p class="said">
      <b>{entry.by}</b> set {entry.value}
      {entry.reason && `: ${entry.reason}`}
    </p>
  ) : null;
}

function Check({ check, isRepeat }: { check: CheckResult; isRepeat: boolean }): VNode {
  const { step, id, title, status, message, points, maxPoints, location } = check;
  const field = `${step}/${id}`;
  const regrade = (): void => askPoints(field, `Regrade ${field}`, { needsReason: true, now: shown(points) });
  return (
    <div class="check">
      <Status status={status} />
      <span>{title}</span>
      <button
        type="button"
        class="points"
        aria-label={`Regrade ${field}`}
        title="Regrade this check"
        onClick={regrade}
      >
        {shown(points)} / {shown(maxPoints)}
      </button>
      <div>
        {status !== "passed" && !isRepeat && <p class="soft">{masked(message ?? "")}</p>}
        {status === "failed" && !isRepeat && <Example example={check.counterexample} />}
        {location && (
          <button type="button" class="plain link" onClick={() => showLine(location)}>
            Line {location.line}
          </button>
        )}
        <Said field={field} />
      </div>
    </div>
  );
}

function Step({ name, field, group: key }: StudentView["steps"][number]): VNode {
  const { result } = present();
  const checks = result.checks.filter(({ step }) => step === name);
  const total = (part: "points" | "maxPoints"): string =>
    shown(checks.reduce((sum, check) => sum + check[part], 0));
  const status = WORST_FIRST.find((one) => checks.some((check) => check.status === one)) ?? "passed";
  const isUnstarted = checks.some(({ notStarted }) => notStarted);
  const others = (klass.value?.groups.find((group) => group.key === key)?.members.length ?? 1) - 1;
  const openGroup = (): void => {
    focusOn.value = key;
    screen.value = "groups";
  };
  return (
    <details class="step" open={status === "failed" && !isUnstarted && !result.failure}>
      <summary>
        <Status status={isUnstarted ? "not-run" : status} />
        <code>{name}</code>
        {checks.some(({ entered }) => entered) && <span class="tag owed">regraded</span>}
        <span class="score">
          {total("points")} / {total("maxPoints")}
        </span>
      </summary>
      {checks.map((check, index) => (
        <Check
          key={check.id}
          check={check}
          isRepeat={checks.findIndex(({ message }) => message === check.message) < index}
        />
      ))}
      <Said field={field} />
      {entriesOf(NOTE)
        .filter(({ step }) => step === name)
        .map(({ id, by, value }) => (
          <p key={id} class="said">
            <b>{by}</b> {value}
          </p>
        ))}
      <footer>
        <button
          type="button"
          onClick={() =>
            askPoints(field, `Points for all of ${name}`, { needsReason: true, now: total("points") })
          }
        >
          Regrade the step
        </button>
        {others > 0 && (
          <button type="button" onClick={openGroup}>
            {others} more fail{others === 1 && "s"} this way
          </button>
        )}
      </footer>
    </details>
  );
}

export function Checks(): VNode | null {
  const { result, steps, row } = present();
  const { score, maxScore, failure, error, mended } = result;
  if (steps.length === 0) return null;
  return (
    <section class="card" aria-label="Automatic checks">
      <header>
        <h3>Automatic checks</h3>
        <span class="score">
          <b>{score === null ? "–" : shown(score)}</b> / {maxScore}
        </span>
      </header>
      {row.held.length === 0 && (failure || error) && (
        <p class="soft">{masked(failure?.message ?? error ?? "")}</p>
      )}
      {mended && (
        <p class="said">
          <button
            type="button"
            class="plain link"
            onClick={() => mended.edits[0] && showLine(mended.edits[0])}
          >
            A mended copy
          </button>{" "}
          was graded. Deduction: {mended.deduction}.
        </p>
      )}
      {steps.map((step) => (
        <Step key={`${row.id} ${step.name}`} {...step} />
      ))}
    </section>
  );
}
