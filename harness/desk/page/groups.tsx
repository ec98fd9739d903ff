import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { type Line, NOTE } from "../../marks/entries.ts";
import type { Group } from "../views.ts";
import { Example } from "./checks.tsx";
import { inTurn, save, show } from "./session.ts";
import { focusOn, form, klass, labelOf, pane, screen, shown } from "./state.ts";

const MOST_NAMED = 30;

/** Each member gets an entry of their own, tied to their work. Whoever was regraded apart keeps that. */
function cover(
  { key, step, field, outOf, members, seen }: Group,
  points: string,
  comment: string,
): Promise<void> {
  const changes = members.flatMap(({ id, work, isApart }): Line[] => {
    const shared = { student: id, work, group: key };
    const isPaid = points !== "" && !isApart;
    return [
      {
        ...shared,
        set: field,
        value: isPaid ? points : null,
        ...(isPaid && { outOf, reason: comment || undefined }),
      },
      { ...shared, set: NOTE, step, value: (!isPaid && comment) || null },
    ];
  });
  return save(changes, seen);
}

function ask(group: Group): void {
  const { members, step, outOf, earned, seen } = group;
  const apart = members.filter(({ isApart }) => isApart).length;
  form.value = {
    title: `${step}, for ${members.length} student${members.length === 1 ? "" : "s"}`,
    body: apart > 0 && `${apart} had points set there by themselves, and will keep them.`,
    fields: () => [
      {
        name: "comment",
        label: "Comment",
        kind: "lines",
        value: group.comment,
        hint: "Each of them sees this.",
      },
      {
        name: "points",
        label: `Points for the step, out of ${outOf}`,
        value: group.points,
        hint: `Leave it empty to keep the grader's ${shown(earned)}.`,
      },
    ],
    submit: ({ points, comment }) => cover(group, points.trim(), comment.trim()),
    other: seen.length > 0 ? { label: "Clear", act: () => cover(group, "", "") } : undefined,
  };
}

function visit(id: string): Promise<boolean> {
  return inTurn(async () => {
    await show(id);
    pane.value = "code";
    screen.value = "students";
  });
}

function Card({ group }: { group: Group }): VNode {
  const { key, step, mistake, message, members, points, comment, earned, outOf, seen } = group;
  const uncovered = members.filter(({ isCovered, isApart }) => !isCovered && !isApart).length;
  return (
    <section class="card group" id={key} aria-label={`${step}, ${members.length}`}>
      <header>
        <h3>
          <span class="count">{members.length}</span> <code>{step}</code>{" "}
          <span class="tag">{mistake ?? "same results, no known mistake"}</span>
        </h3>
        <span class="score">
          <b>{shown(points ?? earned)}</b> / {outOf}
        </span>
      </header>
      <p>{message}</p>
      <Example example={group.example} />
      <p class="members">
        {members.slice(0, MOST_NAMED).map(({ id }) => (
          <button type="button" key={id} class="plain link" tabIndex={-1} onClick={() => visit(id)}>
            {labelOf(id)}
          </button>
        ))}
        {members.length > MOST_NAMED && `and ${members.length - MOST_NAMED} more`}
      </p>
      {comment && <p class="said">{comment}</p>}
      {seen.length > 0 && uncovered > 0 && (
        <p class="banner">{uncovered} joined the group since. Save it again to cover them.</p>
      )}
      <footer>
        <button type="button" onClick={() => ask(group)}>
          {seen.length > 0 ? "Change" : "Comment or give credit"}
        </button>
      </footer>
    </section>
  );
}

export function Groups(): VNode {
  const groups = klass.value?.groups ?? [];
  useEffect(() => {
    document.getElementById(focusOn.value ?? "")?.scrollIntoView();
    focusOn.value = undefined;
  }, []);
  return (
    <main class="sheet">
      <h2>Students whose step fails in the same way</h2>
      {groups.length === 0 && <p class="soft">Nobody has a failing step.</p>}
      {groups.map((group) => (
        <Card key={group.key} group={group} />
      ))}
    </main>
  );
}
