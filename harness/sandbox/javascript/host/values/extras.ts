import { canonicalName, type Shape } from "../../../../values/shape.ts";
import { inspectPromise } from "../runtime.ts";

interface OwnHelper {
  /** Runs the student's helper on the arguments that the stand-in was given. */
  result(): unknown;
  onRead(): void;
}

/**
 * A stand-in knows only the fields that the lab names, and its others are copies from an earlier call. Each of
 * those is made to come from the student's own helper, which runs only if one is read.
 */
export function deferExtras(answer: unknown, shape: Shape | undefined, helper: OwnHelper): void {
  if (shape?.kind !== "record") return;
  const named = Object.keys(shape.fields).map(canonicalName);
  const keys = Object.keys(Object(answer));
  const extras = Array.isArray(answer)
    ? keys.slice(named.length)
    : keys.filter((key) => !named.includes(canonicalName(key)));
  let own: unknown;
  for (const key of extras) {
    Object.defineProperty(answer, key, {
      get() {
        helper.onRead();
        own ??= helper.result();
        return Object(own instanceof Promise ? inspectPromise(own).result : own)[key];
      },
      set: (value) => Object.defineProperty(answer, key, { value, writable: true }),
    });
  }
}
