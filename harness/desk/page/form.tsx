import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { inTurn } from "./session.ts";
import { form, notice, studentId } from "./state.ts";

export interface Field {
  name: string;
  label: string;
  value?: string | number | null;
  kind?: "text" | "lines" | "code";
  /** Makes it a choice among these. */
  options?: Array<{ value: string; label: string }>;
  hint?: string;
  isRequired?: boolean;
}

export type Values = Record<string, string>;

export interface Form {
  title: string;
  body?: ComponentChildren;
  /** Asked for when the form is drawn, by which time keys typed ahead may have brought another student. */
  fields?(): Field[];
  button?: string;
  submit?(values: Values): unknown;
  other?: { label: string; act(): unknown };
  /** It cannot be dismissed. */
  isNeeded?: boolean;
}

/** Enter saves, as in a one-line field. Shift+Enter starts a new line. */
function submitOnEnter(event: KeyboardEvent): void {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  (event.target as HTMLTextAreaElement).form?.requestSubmit();
}

function Control({ name, value, kind = "text", options, isRequired }: Field): VNode {
  const shared = { name, id: `field-${name}`, required: isRequired };
  const text = String(value ?? "");
  if (options) {
    return (
      <select {...shared}>
        {options.map((option) => (
          <option key={option.value} value={option.value} selected={option.value === text}>
            {option.label}
          </option>
        ))}
      </select>
    );
  }
  if (kind === "text") return <input {...shared} type="text" defaultValue={text} autocomplete="off" />;
  return (
    <textarea
      {...shared}
      class={kind}
      rows={3}
      defaultValue={text}
      spellcheck={kind !== "code"}
      onKeyDown={submitOnEnter}
    />
  );
}

export function FormDialog({ open }: { open: Form }): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    notice.value = undefined;
    dialog.current?.showModal();
  }, []);
  // A field that has been typed in keeps its text when its default changes.
  useLayoutEffect(() => {
    const first = dialog.current?.querySelector("input, textarea");
    if (first instanceof HTMLInputElement && first.value === first.defaultValue) first.select();
  }, [studentId.value]);
  const close = (): void => {
    if (form.value === open) form.value = undefined;
  };
  // It closes at once, so that the next key is a command. If the entry is refused, it comes back as it was.
  const attempt = async (act: () => unknown): Promise<void> => {
    dialog.current?.close();
    const isDone = await inTurn(act);
    if (isDone) close();
    else dialog.current?.showModal();
  };
  const submit = (event: Event): void => {
    event.preventDefault();
    const values = Object.fromEntries(new FormData(event.target as HTMLFormElement)) as Values;
    void attempt(() => open.submit?.(values));
  };
  const cancel = (event: Event): void => {
    event.preventDefault();
    if (open.isNeeded) return;
    dialog.current?.close();
    notice.value = undefined;
    close();
  };
  return (
    <dialog ref={dialog} onCancel={cancel} aria-labelledby="form-title">
      <form onSubmit={submit}>
        <h2 id="form-title">{open.title}</h2>
        {open.body}
        {open.fields?.().map((field) => (
          <div class="field" key={field.name}>
            <label for={`field-${field.name}`}>{field.label}</label>
            <Control {...field} />
            {field.hint && <small>{field.hint}</small>}
          </div>
        ))}
        {notice.value?.isError && (
          <p class="refusal" role="alert">
            {notice.value.text}
          </p>
        )}
        <div class="buttons">
          {open.other && (
            <button type="button" class="danger" onClick={() => attempt(() => open.other?.act())}>
              {open.other.label}
            </button>
          )}
          {open.submit && !open.isNeeded && (
            <button type="button" onClick={cancel}>
              Cancel
            </button>
          )}
          <button type="submit" class="primary">
            {open.button ?? (open.submit ? "Save" : "Close")}
          </button>
        </div>
      </form>
    </dialog>
  );
}
