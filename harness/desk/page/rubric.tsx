import type { VNode } from "preact";
import type { MarkView } from "../views.ts";
import { applyKey, entryOf, present, toggleItem } from "./decide.ts";
import { askItem, askPoints, askStart } from "./forms.ts";
import { inTurn } from "./session.ts";
import { markAt, shown, signed } from "./state.ts";

/** One manual mark, with its items while it is the one being marked. */
export function Mark({ mark, at }: { mark: MarkView; at: number }): VNode {
  const { result, disputed } = present();
  const isActive = markAt.value === at;
  const points = result.manual.find(({ id }) => id === mark.id)?.points ?? null;
  const entry = entryOf(mark.field);
  const given = entry?.items ?? [];
  const items = isActive ? mark.items : mark.items.filter(({ id }) => given.includes(id));
  const activate = (): void => {
    markAt.value = at;
  };
  return (
    <section class={`card mark ${isActive ? "active" : ""}`} aria-label={mark.title}>
      <header>
        <h3>
          <button type="button" class="plain" onClick={activate}>
            {mark.title}
            {mark.bonus && " (bonus)"}
            {!isActive && at === (markAt.value + 1) % result.manual.length && <kbd>M</kbd>}
          </button>
        </h3>
        <button
          type="button"
          class="points"
          title="Type the points (P)"
          onClick={() => askPoints(mark.field, mark.title)}
        >
          <b>{disputed.includes(mark.field) ? "?" : points === null ? "–" : shown(points)}</b> / {mark.outOf}
        </button>
      </header>
      <ul class="items">
        {isActive && (
          <li>
            <button
              type="button"
              class="item"
              aria-pressed={entry?.value === mark.outOf && given.length === 0}
              onClick={() => inTurn(() => applyKey(0))}
            >
              <kbd>0</kbd>
              <span>Full marks</span>
            </button>
          </li>
        )}
        {items.map((item, index) => (
          <li key={item.id}>
            <button
              type="button"
              class="item"
              aria-pressed={given.includes(item.id)}
              onClick={() => inTurn(() => toggleItem(mark, item.id))}
            >
              <kbd>{isActive && index < 9 ? index + 1 : "·"}</kbd>
              <span>
                {item.comment}
                {item.isDisputed && (
                  <small class="refusal">
                    In conflict: {item.versions.map(({ by, value }) => `${by} has ${value}`).join(", ")}. Edit
                    it to settle that.
                  </small>
                )}
              </span>
              <b class={item.points < 0 ? "loss" : "gain"}>{signed(item.points)}</b>
            </button>
            {isActive && (
              <button
                type="button"
                class="edit"
                aria-label={`Edit item ${index + 1}`}
                title="Edit, for everyone"
                onClick={() => askItem(mark, item)}
              >
                ✎
              </button>
            )}
          </li>
        ))}
      </ul>
      {entry?.reason && <p class="said">{entry.reason}</p>}
      {isActive && (
        <footer>
          <button type="button" onClick={() => askItem(mark)}>
            <kbd>A</kbd> Add an item
          </button>
          <button type="button" class="plain soft" onClick={() => askStart(mark)}>
            Counts {mark.start.points > 0 ? "down" : "up"} from {mark.start.points}
          </button>
          {entry && <small class="by">by {entry.by}</small>}
        </footer>
      )}
    </section>
  );
}
