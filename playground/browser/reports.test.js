// Reports, as a browser shows them.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { before } from "node:test";
import { fileURLToPath } from "node:url";

import { PHONE, folder, number, reportTest, run } from "./harness.js";

const QUICK = ["--shape", "3x3", "--seed", "1", "--final-games", "50"];
const FAMILIES = "grid,empty,smoothness,kaufer,snake+empty+smoothness,macroxue,random";

before(() => {
  run("tune", "--family", "kaufer", "--depth", "1", "--games", "6000", "--out", "run", ...QUICK);
  run("tune", "--family", "kaufer", "--objective", "reach:128", "--games", "500", "--out", "deep", ...QUICK);
  run("plot", "run", "deep", "--out", "overlay");
  run("study", "--families", FAMILIES, "--depth", "1", "--games", "500", "--repeats", "2", "--out", "study", ...QUICK);
});

const read = (path) => readFileSync(join(folder, path), "utf8");

function csv(path) {
  const [headers, ...rows] = read(path)
    .trim()
    .split("\n")
    .map((line) => line.split(","));
  return rows.map((row) => Object.fromEntries(headers.map((header, column) => [header, row[column]])));
}

/** The rows of the first table with this header, each cell under its own. */
const rows = (page, header) =>
  page
    .locator("table", { has: page.getByRole("columnheader", { name: header, exact: true }) })
    .first()
    .locator("tbody tr")
    .evaluateAll((all) =>
      all.map((row) => Object.fromEntries([...row.cells].map((cell) => [cell.dataset.label, cell.textContent]))),
    );

/** A figure is shown to three digits or more. */
function assertShows(text, expected) {
  const shown = number(text.split(" ")[0]);
  assert.ok(Math.abs(shown - expected) <= 0.005 * Math.abs(expected), `${text} is not ${expected}`);
}

reportTest("a run's report agrees with best.json and history.csv", "run", async (page) => {
  const best = JSON.parse(read("run/best.json"));
  assertShows((await rows(page, "Player"))[0]["Mean score (95%)"], best.tuned.mean_score);
  assert.match(await page.textContent("header"), /cma-noisy tuned 12 parameters of kaufer.* depth 1\. Rules: 3x3/);

  const parameters = await rows(page, "Parameter");
  assert.deepEqual(
    parameters.map((row) => row.Parameter).sort(),
    Object.keys(csv("run/history.csv")[0]).slice(9).sort(),
  );
  const empty = parameters.find((row) => row.Parameter === "empty.weight");
  assertShows(empty.Start, 20);
  assertShows(empty.Result, best.terms[1].weight);
  const changes = parameters.map((row) => Math.abs(parseFloat(row.Change)));
  assert.deepEqual(
    changes,
    changes.toSorted((a, b) => b - a),
  );
});

reportTest("an overlay warns of runs that differ", "overlay", async (page) => {
  assert.deepEqual(
    (await rows(page, "Search")).map((row) => [row.Search, row.Objective]),
    [
      ["depth 1", "mean score"],
      ["depth 2", "chance of 128"],
    ],
  );
  assert.match(await page.textContent(".warning"), /differ in their objective and search/);
});

reportTest("a study's report agrees with its CSV files, and links to its best runs", "study", async (page) => {
  const [shown, ranking] = [await rows(page, "Group"), csv("study/ranking.csv")];
  assert.equal(shown.length, 7);
  shown.forEach((row, place) => {
    assert.deepEqual([row.Family, row.Group], [ranking[place].Family, ranking[place].Group]);
    assertShows(row.Tuned, Number(ranking[place].Tuned));
  });
  const [matrix, place] = [await rows(page, "Against"), (name) => ranking.findIndex((row) => row.Family === name)];
  for (const { A, B, Verdict } of csv("study/pairs.csv")) {
    const marks = matrix[place(A)][place(B) + 1] + matrix[place(B)][place(A) + 1];
    assert.equal(marks, Verdict === "better" ? "▲▽" : "??");
    if (Verdict === "better") assert.doesNotMatch(shown[place(A)].Group, new RegExp(`[${shown[place(B)].Group}]`));
  }
  const links = await page.locator("main a").evaluateAll((all) => all.map((link) => link.href));
  assert.equal(links.filter((link) => existsSync(fileURLToPath(link))).length, 12);
});

/** The smallest text that is shown, in pixels, and whether anything must be scrolled to. */
const legibility = (page) =>
  page.evaluate(() => {
    const { document, getComputedStyle } = globalThis;
    const size = (node) => parseFloat(getComputedStyle(node).fontSize) * (node.getScreenCTM?.().a ?? 1);
    const isUpright = (node) => !node.hasAttribute("transform");
    const texts = [...document.querySelectorAll("text, td, th, p, code")].filter(
      (node) => node.getClientRects().length,
    );
    const boxes = [document.documentElement, ...document.querySelectorAll(".table, figure")];
    return {
      smallest: Math.min(...texts.filter(isUpright).map(size)),
      chartTexts: texts.filter((node) => node.tagName === "text").length,
      scrolls: boxes.some((box) => box.scrollWidth > box.clientWidth + 1),
    };
  });

for (const name of ["run", "deep", "overlay", "study"]) {
  reportTest(
    `the report of ${name} is legible on a phone and on A4`,
    name,
    async (page) => {
      const phone = await legibility(page);
      assert.ok(phone.smallest >= 10 && phone.chartTexts > 10 && !phone.scrolls, JSON.stringify(phone));
      await page.emulateMedia({ media: "print" });
      await page.setViewportSize({ width: 718, height: 1000 });
      const paper = await legibility(page);
      assert.ok(paper.smallest >= 8 && !paper.scrolls, JSON.stringify(paper));
    },
    PHONE,
  );
}

reportTest(
  "a report follows dark mode",
  "run",
  async (page) => {
    const color = await page.locator("body").evaluate((body) => globalThis.getComputedStyle(body).backgroundColor);
    assert.ok(color.match(/\d+/g).every((channel) => Number(channel) < 60));
  },
  { colorScheme: "dark" },
);
