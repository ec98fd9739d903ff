/** When Gradescope may show students a hidden check. */
export const HIDDEN_VISIBILITIES = ["after_published", "after_due_date", "hidden"] as const;
export type HiddenVisibility = (typeof HIDDEN_VISIBILITIES)[number];
