import type { Recipe } from "../../harness/paper/cases.ts";
import type { CheckPaper } from "../../harness/paper/paper.ts";
import type { Question } from "../judges/question.ts";
import type { Random } from "../random.ts";

/** One step's share of one seed. */
export interface Setting {
  step: string;
  /** The names of its parameters. */
  inputs: string[];
  /** The same label gives the same numbers, so that checks can share a dataset, and with it a call. */
  random(label: string): Random;
}

export interface Check extends Omit<CheckPaper, "question" | "kind"> {
  set(setting: Setting): Question;
  /** Questions of one case each, a step simpler than the case of this recipe. */
  simpler?(step: string, recipe: Recipe): Iterable<Question>;
}

/** For costly work that several checks of a step share. */
export function oncePerSetting<Made>(make: (setting: Setting) => Made): (setting: Setting) => Made {
  const made = new WeakMap<Setting, Made>();
  return (setting) => {
    const value = made.get(setting) ?? make(setting);
    made.set(setting, value);
    return value;
  };
}
