import type { Lab, LateTier } from "../../lab/lab.ts";
import { total } from "../../platforms/describe.ts";
import { markdownText } from "../../reports/escape.ts";
import { renderTemplate } from "../../reports/templates.ts";
import { counted, listOf } from "../../reports/view/wording.ts";
import { deadlineOf } from "../../scoring/late.ts";
import { regularPoints } from "../../scoring/score.ts";
import { describeVersions, seriesOf } from "../course-versions.ts";
import { DIALECTS, respell } from "../dialects.ts";
import type { Recording } from "../recording.ts";
import { languagesOf } from "../recording.ts";
import { describeInterface, describeStep } from "./interface.ts";
import { lessonOf } from "./lessons.ts";

const pointsOf = (items: Array<{ points: number }>): number => total(items, "points");

const quoted = (paths: string[]): string => listOf(paths.map((path) => `\`${path}\``));

function moment(iso: string, lab: Lab): string {
  return deadlineOf(iso, lab).toFormat("cccc d LLLL yyyy 'at' HH:mm (z)");
}

function tierEnd({ until, days }: LateTier, lab: Lab): string | undefined {
  if (until !== undefined) return `By ${moment(until, lab)}`;
  return days === undefined ? undefined : `Up to ${counted(days, "day")} late`;
}

function deadlineView(lab: Lab): object | undefined {
  if (lab.due === undefined && lab.late.length === 0) return undefined;
  const ends = lab.late.map((tier) => tierEnd(tier, lab));
  return {
    due: lab.due && moment(lab.due, lab),
    graceMinutes: lab.graceMinutes,
    tiers: lab.late.map(({ percent }, index) => ({ when: ends[index] ?? "Any later", percent })),
    hasCutOff: !ends.includes(undefined),
  };
}

/** The paths of what students are handed. */
export interface KitNames {
  work: string[];
  given: string[];
  handout?: string;
}

/** The paper holds the visible checks only, so a hidden check can add nothing but its points. */
export function handoutOf(recording: Recording, names: KitNames) {
  const { lab, language, paper, versions } = recording;
  const briefs = paper.steps;
  const dialect = DIALECTS[language];
  const hidden = lab.checks.filter((check) => check.hidden);
  const steps = briefs.map((step, index) => {
    const rubric = lab.checks.filter((check) => check.step === step.name);
    const isOwn = rubric.every(({ design }) => design);
    const hiddenHere = rubric.filter((check) => check.hidden);
    return {
      ...describeStep(step, dialect),
      ...(isOwn && { name: step.name }),
      lesson: lessonOf(step, language),
      isOwn,
      isWhole: step.isWhole,
      number: index + 1,
      cpuSeconds: step.cpuSeconds,
      points: pointsOf(rubric),
      checks: step.checks.map(({ id, title }) => ({
        id,
        title: respell(title, dialect).replaceAll("|", "\\|"),
        points: pointsOf(rubric.filter((check) => check.id === id)),
      })),
      waived: rubric.some((check) => check.waived) && pointsOf(rubric.filter((check) => check.waived)),
      bonus: pointsOf(rubric.filter((check) => check.bonus)),
      hidden: { count: hiddenHere.length, points: pointsOf(hiddenHere) },
    };
  });
  const questions = briefs.flatMap(({ lesson }) => lesson?.questions ?? []);
  return {
    title: lab.title,
    language,
    isPython: language === "py",
    command: language === "py" ? "python -m selfcheck" : "npm test --",
    ...languagesOf(recording),
    work: quoted(names.work),
    given: quoted([...new Set(names.given.map((path) => path.replace(/\/.*/, "/")))]),
    handout: names.handout,
    hasOwn: steps.some(({ isOwn }) => isOwn),
    builtIn: steps.filter(({ isOwn, isWhole }) => !isOwn && !isWhole),
    task: steps.find(({ isOwn, isWhole }) => isWhole && !isOwn),
    isOneProgram: steps.every(({ isWhole }) => isWhole),
    hasCredit: Object.values(lab.mistakes ?? {}).some(({ credit }) => credit),
    hasWaived: lab.checks.some(({ waived }) => waived),
    versions: describeVersions(versions),
    python: seriesOf(versions.python),
    steps,
    usesStudentNumber: briefs.some(({ figures }) => figures.some(({ kind }) => kind === "experiment")),
    records: describeInterface(briefs, dialect).records,
    totalPoints: regularPoints([...lab.checks, ...lab.manual]),
    hidden: { count: hidden.length, points: pointsOf(hidden) },
    manual: lab.manual,
    questions: questions.map((question, i) => ({ number: i + 1, question: respell(question, dialect) })),
    hasDiscussion: lab.manual.some(({ id, title }) => /discussion|report/i.test(`${id} ${title}`)),
    deadline: deadlineView(lab),
    allowedImports: lab.allowedImports,
    forbidden: lab.forbidden,
  };
}

export type Handout = ReturnType<typeof handoutOf>;

/** A task in bold gets a notebook cell of its own. */
export const isTask = (detail: string): boolean => detail.startsWith("**");

/** Fills a file of `templates/kit/`, such as `README.md`. */
export function renderPart(name: string, context: object): string {
  const isCell = (detail: string, tasksFollow: boolean): boolean => tasksFollow && isTask(detail);
  return renderTemplate(`kit/${name}.hbs`, context, { counted, isCell, text: markdownText }).trimStart();
}
