import { computed, signal, useComputed } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Row } from "../views.ts";
import { inTurn, show } from "./session.ts";
import {
  type Filter,
  filter,
  isListOpen,
  klass,
  labelOf,
  masked,
  namesHidden,
  shown,
  studentId,
} from "./state.ts";

const sought = signal("");

const markCount = computed(() => klass.value?.marks.filter(({ bonus }) => !bonus).length ?? 0);

const FILTERS: Record<Filter, { label: string; takes(row: Row): boolean }> = {
  all: { label: "All", takes: () => true },
  owed: { label: "To mark", takes: ({ owed }) => owed.length > 0 },
  held: { label: "Held", takes: ({ held }) => held.length > 0 },
};

const plain = (text: string): string => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

export const listed = computed(() => {
  const rows = klass.value?.rows.filter(FILTERS[filter.value].takes) ?? [];
  const wanted = plain(sought.value.trim());
  return wanted
    ? rows.filter(({ id }) => plain(`${labelOf(id)} ${namesHidden.value ? "" : id}`).includes(wanted))
    : rows;
});

function open(id: string): void {
  isListOpen.value = false;
  void inTurn(() => show(id));
}

function Standing({ row: { held, owed, status, finalScore } }: { row: Row }): VNode {
  if (held.length > 0) return <span class="tag held">held</span>;
  const marks = markCount.value;
  if (owed.length === marks && marks > 0) return <span class="tag owed">to mark</span>;
  if (owed.length > 0)
    return (
      <span class="tag">
        {marks - owed.length} of {marks}
      </span>
    );
  if (finalScore === null || (status === "missing" && !finalScore)) return <span class="tag">{status}</span>;
  return <span class="score">{shown(finalScore)}</span>;
}

function Item({ row }: { row: Row }): VNode {
  const isShown = useComputed(() => studentId.value === row.id).value;
  const label = useComputed(() => labelOf(row.id)).value;
  const button = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    if (isShown) button.current?.scrollIntoView({ block: "nearest" });
  }, [isShown]);
  return (
    <li>
      <button
        type="button"
        class="student"
        ref={button}
        aria-current={isShown}
        tabIndex={isShown ? 0 : -1}
        onClick={() => open(row.id)}
      >
        <bdi>{label}</bdi>
        <Standing row={row} />
        {filter.value === "held" && <small>{masked(row.held[0] ?? "", row)}</small>}
      </button>
    </li>
  );
}

function onFindKey(event: KeyboardEvent): void {
  if (event.key !== "Enter" && event.key !== "Escape") return;
  if (event.key === "Enter" && listed.value.length > 0) open(listed.value[0].id);
  sought.value = "";
  isListOpen.value = false;
  (event.target as HTMLElement).blur();
}

export function Students(): VNode {
  const rows = klass.value?.rows ?? [];
  return (
    <nav class={`students ${isListOpen.value ? "open" : ""}`} aria-label="Students">
      <input
        id="find"
        type="search"
        placeholder="Find a student  /"
        aria-label="Find a student"
        value={sought}
        onInput={(event) => {
          sought.value = event.currentTarget.value;
        }}
        onKeyDown={onFindKey}
      />
      <div class="segments">
        {Object.entries(FILTERS).map(([name, { label, takes }]) => (
          <button
            type="button"
            key={name}
            aria-pressed={filter.value === name}
            onClick={() => {
              filter.value = name as Filter;
            }}
          >
            {label} <small>{rows.filter(takes).length}</small>
          </button>
        ))}
      </div>
      <ul>
        {listed.value.map((row) => (
          <Item key={row.id} row={row} />
        ))}
      </ul>
      {listed.value.length === 0 && <p class="empty">Nobody.</p>}
    </nav>
  );
}
