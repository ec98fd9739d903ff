import type { Panel } from "../harness/paper/course.ts";
import { drawFigures } from "./figures/draw.ts";
import { JUDGES } from "./judges/question.ts";

/** The built-in course as a students' kit holds it. Nothing that this imports may lead to the reference. */
export const panel: Panel = { judges: JUDGES, drawFigures };
