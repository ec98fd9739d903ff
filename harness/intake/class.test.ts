import { mkdirSync, rmSync, symlinkSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { GraderError, UsageError } from "../errors.ts";
import { chooseProgram } from "./entry/entry.ts";
import { DOWNLOADS } from "./testing/downloads.ts";
import { generateClass } from "./testing/generate-class.ts";
import { opened, scratch } from "./testing/scratch.ts";
import { prefixed, zipOf } from "./testing/trees.ts";

const idsOf = ({ handIns }) => handIns.map(({ student }) => student.id);
const find = ({ handIns }, id) => handIns.find(({ student }) => student.id === id);
const classOf = (tree, options) => opened(scratch(tree), options);
const blank = (...names) => Object.fromEntries(names.map((name) => [name, ""]));

async function textsOf({ work }) {
  const { submission } = await work.open();
  return Object.fromEntries(submission.files.map(({ path, text }) => [path, text]));
}

describe.each(Object.keys(DOWNLOADS))("a generated class in the layout %s", (layout) => {
  /** The person's verdict, going by the code that would be graded. */
  async function outcomeOf({ student, work }) {
    if (!work) return student.unsettled ? "unsettled" : "missing";
    const { program } = chooseProgram((await work.open()).submission, { steps: ["addBiasColumn"] });
    if (!program) return "refused";
    return program.files.some(({ text }) => text.includes("[1, ")) ? "right" : "wrong";
  }

  function expectedOf({ oddity, isRight }) {
    if (oddity === "namesake" && layout === "brightspace") return "unsettled";
    return { missing: "missing", "damaged zip": "refused" }[oddity] ?? (isRight ? "right" : "wrong");
  }

  it("gives each person their own work", async () => {
    const { people, files, roster, zipName } = await generateClass(layout, { size: 24, seed: layout });
    const download = await opened(join(scratch({ [zipName]: await zipOf(files) }), zipName), { roster });
    expect(download.layout).toBe(layout);
    for (const person of people) {
      const own = download.handIns.filter(
        ({ student: { lms } }) =>
          [lms.username, lms.sisLoginId].includes(person.login) || lms.email?.startsWith(`${person.login}@`),
      );
      expect(await Promise.all(own.map(outcomeOf)), person.oddity).toEqual([expectedOf(person)]);
      expect(own[0].student.group !== undefined).toBe(person.oddity === "group");
    }
    expect(download.unattributed).toHaveLength(layout === "brightspace" ? 2 : 0);
  });

  it("is the same zipped, unpacked and wrapped, and needs no roster", async () => {
    const { files, zipName } = await generateClass(layout);
    const zip = await zipOf(files);
    const stem = zipName.replace(".zip", "");
    const studentsOf = async (path) => (await opened(path)).handIns.map(({ student }) => student);
    const zipped = await studentsOf(join(scratch({ [zipName]: zip }), zipName));
    expect(zipped).toHaveLength(layout === "gradescope" ? 11 : 10);
    expect(await studentsOf(join(scratch(prefixed(`${stem}/`, files)), stem))).toEqual(zipped);
    if (layout !== "folder") expect(await studentsOf(scratch({ [zipName]: zip }))).toEqual(zipped);
  });
});

describe("a plain folder", () => {
  it("loses nobody, and lists what is nobody's", async () => {
    const root = scratch(
      blank("a.ts", "a.py", "j.smith/x.py", "k.lee.py", "k.lee.pdf", "notes.txt", "r/out/x.py"),
    );
    symlinkSync("a.py", join(root, "z.py"));
    const download = await opened(root, { exclude: [join(root, "r/out")] });
    expect(idsOf(download)).toEqual(["a.py", "a.ts", "j.smith", "k.lee", "z"]);
    expect(find(download, "a.py").student.doubts).toHaveLength(1);
    expect((await find(download, "k.lee").work.open()).attachments).toMatchObject([{ path: "k.lee.pdf" }]);
    expect((await find(download, "z").work.open()).submission.refusal).toMatch(/symbolic link/);
    expect(download.unattributed).toEqual([expect.stringContaining("notes.txt")]);
  });

  it("shows a single file none of its neighbours", async () => {
    const download = await classOf({ "a.py": "from b import *", "b.py": "secret" });
    expect(await textsOf(find(download, "a"))).toEqual({ "a.py": "from b import *" });
  });

  it("takes a lone folder or zip for one student", async () => {
    expect(idsOf(await classOf(blank("ada/lab.py", "ada/helpers.py")))).toEqual(["ada"]);
    expect(idsOf(await classOf({ "ada.zip": await zipOf(blank("a.py", "b.py")) }))).toEqual(["ada"]);
  });

  it("is not taken for Canvas's because its names hold numbers", async () => {
    const download = await classOf(blank("lab_2_400111_ada.py", "lab_2_400222_bo.py", "lab_2_400333_cy.py"));
    expect([download.layout, download.handIns.length]).toEqual(["folder", 3]);
  });

  it("reads a name that is not UTF-8", async () => {
    const root = scratch({ "a.py": "" });
    writeFileSync(Buffer.from(`${root}/Zo\x89.py`, "latin1"), "x = 1");
    expect(Object.values(await textsOf((await opened(root)).handIns[0]))).toEqual(["x = 1"]);
  });

  it("fingerprints content, not times or clutter", async () => {
    const root = scratch({ "a/lab.py": "1", "a/report.md": "1" });
    const fingerprint = async () => (await opened(root)).handIns[0].work.fingerprint();
    const first = await fingerprint();
    utimesSync(join(root, "a/lab.py"), 1, 1);
    mkdirSync(join(root, "a/__pycache__"));
    expect(await fingerprint()).toBe(first);
    writeFileSync(join(root, "a/report.md"), "2");
    expect(await fingerprint()).not.toBe(first);
  });

  it("blames the grader for a file that it cannot read", async () => {
    const root = scratch({ "a.py": "" });
    const { work } = (await opened(root)).handIns[0];
    rmSync(join(root, "a.py"));
    await expect(work.open()).rejects.toThrow(GraderError);
  });

  it.each(["absent", "empty", "bad.zip", "lab.py"])("refuses the class %s", async (name) => {
    const root = scratch(blank("empty/.keep", "bad.zip", "lab.py"));
    await expect(opened(join(root, name))).rejects.toThrow(UsageError);
  });
});

it("blames no student for damage to the class's zip, and notices changes in it", async () => {
  const workIn = async (zip) => (await opened(join(scratch({ "c.zip": zip }), "c.zip"))).handIns[0].work;
  const zip = await zipOf({ "a.py": "first" }, { compress: false });
  expect(await (await workIn(zip)).fingerprint()).not.toBe(
    await (await workIn(await zipOf({ "a.py": "other" }))).fingerprint(),
  );
  zip.write("F", zip.indexOf("first"));
  await expect((await workIn(zip)).open()).rejects.toThrow(GraderError);
});

describe("Canvas", () => {
  it("tells ids from other numbers in names", async () => {
    const download = await classOf(
      blank(
        ...[
          "côtézoë_LATE_4821_99310_mean-1.ts",
          "leebo_4822_99311_400123456_2_lab.py",
          "team_7_4823_99312_a.py",
        ],
        ...["12_4824_99313_a.py", "LATE_anon_x7Kq2_99314_a.py", "ngal_4825_text.html", "stray.py"],
      ),
    );
    expect(idsOf(download)).toEqual(["4821", "4822", "4823", "4824", "4825", "x7Kq2"]);
    expect(download.handIns.map(({ student }) => [student.markedLate, student.flags.length])).toEqual([
      ...[
        [true, 0],
        [undefined, 0],
        [undefined, 1],
      ],
      ...[
        [undefined, 1],
        [undefined, 1],
        [true, 0],
      ],
    ]);
    expect(download.unattributed).toEqual([expect.stringContaining("stray.py")]);
  });

  it("replaces a file with its numbered resubmission, but keeps numbered parts", async () => {
    const download = await classOf({
      "a_1_9_h.py": "old",
      "a_1_10_h-1.py": "new",
      "b_2_11_part-1.py": "1",
      "b_2_12_part-2.py": "2",
    });
    expect(await textsOf(find(download, "1"))).toEqual({ "h.py": "new" });
    expect(await textsOf(find(download, "2"))).toEqual({ "part-1.py": "1", "part-2.py": "2" });
  });
});

it("reads each of Moodle's namings", async () => {
  const download = await classOf({
    "Zoë Côté_1_assignsubmission_file_/a.py": "1",
    "Bo Lee_2_assignsubmission_file_my_lab.py": "2",
    "Bo Lee_2_assignsubmission_onlinetext_onlinetext.html": "",
    "Participant_3_assignsubmission_file/a.py": "3",
    "Default group_assignsubmission_file/a.py": "4",
  });
  expect(download.handIns.map(({ student }) => [student.id, student.name])).toEqual([
    ...[
      ["1", "Zoë Côté"],
      ["2", "Bo Lee"],
    ],
    ...[
      ["3", undefined],
      ["Default group", "Default group"],
    ],
  ]);
  expect(await textsOf(find(download, "2"))).toEqual({ "my_lab.py": "2" });
});

describe("Brightspace", () => {
  const at = (day, file) => `5-9 - Zoë - Côté - Oct ${day}, 2026 905 PM/${file}`;

  it("lays later attempts over earlier ones", async () => {
    const download = await classOf({
      [at(1, "bad.zip")]: "",
      [at(3, "lab.zip")]: await zipOf({ "w/src/lab.py": "old", "w/src/h.py": "old", "w/README": "" }),
      [at(10, "h.py")]: "new",
    });
    expect(find(download, "5").student).toMatchObject({
      name: "Zoë - Côté",
      submittedAt: "2026-10-10T21:05:00",
      earlierAttempts: ["2026-10-01T21:05:00", "2026-10-03T21:05:00"],
    });
    expect(await textsOf(find(download, "5"))).toEqual({ "src/lab.py": "old", "src/h.py": "new" });
  });

  it("does not grade an earlier attempt in place of one that cannot be opened", async () => {
    const download = await classOf(blank(at(3, "lab.py"), at(4, "lab.rar")));
    expect((await find(download, "5").work.open()).submission.refusal).toMatch(/lab.rar/);
  });

  it("reads flat, undated and numbered names", async () => {
    const download = await classOf(
      blank(
        ...["1-9 - Lee, Bo - 3 October 2026 905 PM - my - lab.py", "2-9 - Al Ng - lab.py"],
        ...["3-9 - 400123456 Cy Poe/lab.py", "4-9 - Di Ma - 3 paź 2026 2105/lab.py"],
      ),
    );
    expect(download.handIns.map(({ student }) => student)).toMatchObject([
      { name: "Lee, Bo", submittedAt: "2026-10-03T21:05:00" },
      { name: "Al Ng" },
      { name: "Cy Poe", studentNumber: "400123456" },
      { flags: [expect.stringContaining("cannot be read")] },
    ]);
    expect(await textsOf(find(download, "1"))).toEqual({ "my - lab.py": "" });
  });
});

describe("Blackboard", () => {
  it.each([
    ["Saturday, October 3, 2026 9:05:44 PM EDT", 0],
    ["Saturday, 03 October 2026 21:05:44 o'clock BST", 0],
    ["Saturday, October 3, 2026 5:05:44 PM EDT", 1],
    ["Saturday, 03 October 2026 22:05:44 o'clock BST", 1],
  ])("compares the stamp with a receipt of %s", async (date, flags) => {
    const stem = "Lab_bo_attempt_2026-10-03-21-05-44";
    const receipt = `Name: Bo (bo)\nAssignment: Lab\nDate Submitted: ${date}\nFiles:`;
    const download = await classOf({ [`${stem}.txt`]: receipt, [`${stem}_a.py`]: "" });
    expect(find(download, "bo").student.flags).toHaveLength(flags);
  });

  const stem = (user, day = 3) => `Lab_2_${user}_attempt_2026-10-0${day}-21-05-44`;
  const receipt = (user, own, stored) =>
    `Name: X (${user})\nAssignment: Lab_2\n\nFiles:\n\tOriginal filename: ${own}\n\tFilename: ${stored}\n`;

  it("takes a username of digits for a student's", async () => {
    const { student } = find(await classOf(blank(`${stem("400123")}_lab.py`)), "400123");
    expect([student.lms.username, student.flags]).toEqual(["400123", []]);
  });

  it("trusts a receipt for mangled names, but not for another student's file", async () => {
    const download = await classOf({
      [`${stem("a_b")}.txt`]: receipt("a_b", "lab.py", "Lab_2_a~1.py"),
      "Lab_2_a~1.py": "mine",
      [`${stem("a_b", 4)}.txt`]: "",
      [`${stem("cy")}.txt`]: receipt("cy", "lab.py", `${stem("d_e")}_lab.py`),
      [`${stem("d_e")}_lab.py`]: "theirs",
    });
    expect(idsOf(download)).toEqual(["a_b", "cy", "d_e"]);
    expect(await textsOf(find(download, "a_b"))).toEqual({ "lab.py": "mine" });
    expect(find(download, "a_b").student.submittedAt).toBe("2026-10-03T21:05:44");
    expect(find(download, "cy")).toEqual({
      student: expect.objectContaining({ flags: [expect.any(String)] }),
    });
  });
});

it("grades Gradescope's active submission, and keeps ids as text", async () => {
  const download = await classOf({
    ...blank("submission_1/a.py", "submission_2/a.py", "submission_3/a.py", "submission_4/a.py"),
    "submission_metadata.yml": [
      "submission_1:\n  :submitters:\n  - :name: A\n    :sid: 00412\n  :created_at: 2026-10-04 01:05:44.120000000 Z",
      "  :history:\n  - :id: 2\n    :created_at: 2026-10-09 01:00:00 Z\n  - :created_at: 2026-10-01 01:00:00 Z",
      "submission_3:\n  :submitters:\n  - :name: B\n    :sid: \n    :email: b@example.edu",
      "submission_5:\n  :submitters:\n  - :sid: '7'",
    ].join("\n"),
  });
  expect(download.handIns.map(({ student }) => student)).toMatchObject([
    { id: "00412", submittedAt: "2026-10-04T01:05:44Z", earlierAttempts: ["2026-10-01T01:00:00Z"] },
    { id: "7", unsettled: true },
    { id: "b@example.edu" },
    { id: "submission_4", flags: [expect.stringContaining("whose work")] },
  ]);
  expect(download.unattributed).toEqual([expect.stringContaining("submission_2")]);
});
