import seedrandom from "seedrandom";
import { type Tree, zipOf } from "./trees.ts";

/** Each run of twelve students has them all. */
const ODDITIES = [
  ...["plain", "python", "nested zip", "numbered sibling", "late resubmission", "group", "group"],
  ...["namesake", "namesake", "missing", "damaged zip", "formula for a name"],
] as const;

export interface Person {
  oddity: (typeof ODDITIES)[number];
  first: string;
  last: string;
  number: string;
  login: string;
  /** The LMS's own number for them. */
  lmsId: string;
  group?: { name: string; lmsId: string };
  /** Whether the work that counts is right. */
  isRight: boolean;
  /** Oldest first. A second one is late. Only the first member of a group has its attempts. */
  attempts: Tree[];
}

export const LAB = {
  name: "lab-2",
  title: "Lab 2",
  steps: { addBiasColumn: { values: 10 } },
  timeZone: "America/Toronto",
  due: "2026-10-03T23:30",
  late: [{ days: 14, percent: 10 }],
};

const FIRST_NAMES = ["Zoë", "Ana-María", "Søren", "Wei", "Noor", "François", "Oluwaseun", "美咲"];
const SYLLABLES = ["cô", "té", "ma", "ri", "no", "vak", "lu", "zen", "ba", "shi"];

export async function inventPeople(size: number, seed: string, withPython: boolean): Promise<Person[]> {
  const random = seedrandom(seed);
  const people: Person[] = [];
  for (let index = 0; index < size; index++) {
    const cycled = ODDITIES[index % ODDITIES.length];
    const oddity = cycled === "python" && !withPython ? "plain" : cycled;
    const partner = people.at(-1)?.oddity === oddity && oddity !== "plain" ? people.at(-1) : undefined;
    const person: Person = {
      oddity,
      first:
        oddity === "formula for a name" ? "=Eve" : FIRST_NAMES[Math.floor(random() * FIRST_NAMES.length)],
      last: [...String(100 + index)].map((digit) => SYLLABLES[Number(digit)]).join(""),
      number: String(400_000 + 7 * index).padStart(9, "0"),
      login: `st_${index}-x`,
      lmsId: String(4000 + index),
      isRight: random() < 0.7 && oddity !== "missing" && oddity !== "damaged zip",
      attempts: [],
    };
    // A group's number is that of a student outside it, as it can be in Moodle.
    if (oddity === "group") person.group = { name: `Group ${index}`, lmsId: String(4000 + index - 5) };
    if (partner?.group) Object.assign(person, { group: partner.group, isRight: partner.isRight });
    else person.attempts = await attemptsOf(person);
    if (partner?.oddity === "namesake") Object.assign(person, { first: partner.first, last: partner.last });
    people.push(person);
  }
  return people;
}

async function attemptsOf({ oddity, isRight, login }: Person): Promise<Tree[]> {
  const row = (right: boolean): string => (right ? "[1, ...row]" : "[...row, 1]");
  const script = (right: boolean): string =>
    `// ${login}\nexport const addBiasColumn = (X) => X.map((row) => ${row(right)});\n`;
  const code = script(isRight);
  switch (oddity) {
    case "missing":
      return [];
    case "python":
      return [
        {
          "lab.py": `def add_bias_column(X):\n    return [${row(isRight).replace("...", "*")} for row in X]\n`,
        },
      ];
    case "nested zip": {
      const inner = await zipOf({ "lab 2/lab.ts": code, "__MACOSX/lab 2/._lab.ts": Buffer.alloc(9) });
      return [{ "Lab 2.zip": await zipOf({ "final/code.zip": inner, "final/report.pdf": "%PDF" }) }];
    }
    case "numbered sibling":
      return [
        {
          "lab-1.js":
            'import { widen } from "./helpers.js";\nexport const addBiasColumn = (X) => X.map(widen);\n',
          "helpers-1.js": `export const widen = (row) => ${row(isRight)};\n`,
        },
      ];
    case "late resubmission":
      return [{ "lab.js": script(!isRight) }, { "lab.js": code }];
    case "damaged zip":
      return [{ "lab.zip": (await zipOf({ "lab.js": script(true) })).subarray(0, 60) }];
    case "formula for a name":
      return [{ "2026_10_résumé.js": Buffer.from(`\ufeff${code.replaceAll("\n", "\r\n")}`, "utf16le") }];
    default:
      return [{ "lab.js": code }];
  }
}
