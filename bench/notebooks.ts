import { randomBytes } from "node:crypto";
import { appendFileSync, createWriteStream, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import yazl from "yazl";
import { assetPath } from "../harness/assets.ts";
import type { Result } from "../harness/scoring/result.ts";
import { folderWith, labgrade, report } from "./measure.ts";

const MB = 1e6;

/** A right solution in one cell, whose output is `piece` again and again. */
function writeNotebook(path: string, piece: string, megabytes: number): void {
  const source = JSON.stringify(readFileSync(assetPath("fixtures/right/numpy_inverse.py"), "utf8"));
  writeFileSync(path, `{"nbformat": 4, "cells": [{"cell_type": "code", "source": ${source}, "outputs": [`);
  for (let written = 0; written < megabytes * MB; written += piece.length) appendFileSync(path, piece);
  appendFileSync(path, "{}]}]}");
}

function measure(title: string, folder: string): void {
  const out = folderWith();
  const { wall, peakMegabytes } = labgrade(["grade", folder, "--out", out, "--jobs", "6"]);
  const results: Result[] = JSON.parse(readFileSync(join(out, "results.json"), "utf8")).submissions;
  if (!results.every(({ score, maxScore }) => score === maxScore))
    throw new Error(`${title}: right work lost marks.`);
  report(title, `${peakMegabytes.toFixed(0)} MB in the parent, ${wall.toFixed(1)} s wall`);
}

/** The parent's memory while it grades notebooks with huge outputs, all at once. */
export async function benchNotebooks(): Promise<void> {
  const plots = folderWith();
  const plot = `${JSON.stringify({ data: { "image/png": randomBytes(0.75 * MB).toString("base64") } })},`;
  for (let student = 1; student <= 6; student++) writeNotebook(join(plots, `s${student}.ipynb`), plot, 155);
  measure("Six notebooks of 155 MB", plots);

  const flood = join(folderWith(), "lab.ipynb");
  writeNotebook(flood, "{},".repeat(MB), 190);
  const zipped = folderWith();
  const zip = join(zipped, "s1.zip");
  // Streamed, since a child's peak memory starts from its parent's.
  const archive = new yazl.ZipFile();
  archive.addFile(flood, "lab.ipynb");
  archive.end();
  await pipeline(archive.outputStream, createWriteStream(zip));
  measure(`A ${(statSync(zip).size / 1000).toFixed(0)} kB zip with 190 MB of empty outputs`, zipped);
}
