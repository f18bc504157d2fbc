import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import {
  SEED,
  assertClose,
  board,
  download,
  eventually,
  field,
  number,
  pageTest,
  press,
  run,
  shows,
} from "./harness.js";

const moveValues = async (page) =>
  (await page.locator("#moves [aria-disabled=false] .figure").allTextContents()).map(number);
const result = (page, pattern) => eventually(async () => assert.match(await page.textContent("#job-result"), pattern));

pageTest("a changed weight changes the move values to those of analyze", async (page) => {
  const before = await moveValues(page);
  await field(page, "grid weights, row 1, column 1").fill("500");
  await field(page, "empty weight").fill("1.5k");
  const file = await download(page);
  const { name, terms } = JSON.parse(readFileSync(file));
  assert.deepEqual([name, terms[0].weights[0][0], terms[1].weight], ["kaufer-edited", 500, 1500]);
  const expected = Object.values(run("analyze", file, "--board", await board(page))[0].moves);
  await eventually(async () => {
    const values = await moveValues(page);
    expected.forEach(({ value }, index) => assertClose(values[index], value));
    assert.notDeepEqual(values, before);
  });
});

pageTest("a bad value gets its message next to its field, until it is mended", async (page) => {
  for (const [label, bad, good, message] of [
    ["grid weights, row 2, column 3", "x", "4", /number/],
    ["smoothness weight", "", "5", /number/],
    ["Depth", "0", "2", /between 1 and 20/],
    ["Tile probabilities", "2:0.5,4:0.1", "", /add up to 0.6/],
    ["Rows x columns", "2x2x2", "4x4", /two axes/],
    ["Number of the loss rule", "much", "0", /number/],
    ["Seed", "-1", "1", /whole number/],
    ["Games to score", "0", "1", /from 1 to/],
  ]) {
    const box = field(page, label);
    const problem = page.locator(".field", { has: box }).getByRole("alert");
    await box.fill(bad);
    await box.press("Enter");
    assert.match(await problem.textContent(), message);
    assert.equal(await box.getAttribute("aria-invalid"), "true");
    await box.fill(good);
    await box.press("Enter");
    await problem.waitFor({ state: "detached" });
  }
  await result(page, /no interval/);
});

pageTest("every term can be added, and a term removed", async (page) => {
  const names = await page.locator("#new-term option").allTextContents();
  assert.deepEqual(names, [...run("list")[0].terms.map(({ name }) => name), "formula"]);
  for (const [index, name] of names.entries()) {
    await field(page, "Term to add").selectOption(name);
    await press(page, "Add term");
    await page
      .locator("#shares .measure")
      .nth(3 + index)
      .waitFor();
  }
  await press(page, "Remove grid");
  await shows(page, "#shares .name", "empty");
});

pageTest("a file loads as people write it, and its names stay text", async (page) => {
  const load = (text) =>
    page.setInputFiles("#file", { name: "mine.json", mimeType: "", buffer: Buffer.from(text, "utf16le") });
  await load('\ufeff{ "terms": [{ "term": "emty" }] }');
  assert.match(await page.textContent("#weights .field .problem"), /^mine\.json: line 1.*did you mean "empty"/);
  await load(
    '\ufeff// mine\r\n{ "terms": [{ "term": "grid", "label": "<b>x</b>", "weights": [[1, 2, 3], [4, 5, 6]] },] }',
  );
  await shows(page, "#shares .name", "<b>x</b>");
  assert.equal(await page.locator("#board .cell").count(), 6);
  assert.equal(await page.locator("main b").count(), 0);
});

pageTest("the score is that of eval", async (page) => {
  await field(page, "Games to score").fill("20");
  await press(page, "Score these weights");
  const [{ mean_score, ci95 }] = run("eval", "kaufer", "--games", "20", "--seed", SEED);
  const whole = (value) => Math.round(value).toLocaleString("en");
  await shows(page, "#job-result strong", `${whole(mean_score)} (${whole(ci95[0])} to ${whole(ci95[1])})`);
});

pageTest("a tune draws its curve and loads weights that eval finds better", async (page) => {
  await field(page, "Depth").fill("1");
  await field(page, "Games to tune with").fill("20k");
  await press(page, "Tune from here");
  await result(page, /The result is loaded/);
  assert.ok((await page.getAttribute("#curve .mean", "points")).split(" ").length > 5);
  const file = await download(page);
  assert.equal(Number(await field(page, "empty weight").inputValue()), JSON.parse(readFileSync(file)).terms[1].weight);
  const [[tuned], [start]] = [file, "kaufer"].map((player) => run("eval", player, "--depth", "1", "--seed", SEED));
  assert.ok(tuned.ci95[0] > start.ci95[1], `${tuned.mean_score} is no better than ${start.mean_score}`);
});

pageTest(
  "a formula's numbers and the search's conventions are edited, and the player is downloaded as code",
  async (page) => {
    await page.locator("#file").setInputFiles(new URL("../../examples/formulas.json", import.meta.url).pathname);
    await field(page, "ladders p").fill("2.5");
    await page.getByText("More search settings").click();
    await page.getByLabel("Leaves are valued").selectOption("after-spawn");
    await page.getByLabel("Spawns count by").selectOption("worst");
    await page.getByText("chance: its worst spawn").first().waitFor();
    const file = await download(page);
    const { terms, search } = JSON.parse(readFileSync(file));
    assert.deepEqual([terms[1].parameters, search], [{ p: 2.5 }, { leaf: "after-spawn", chance: "worst" }]);

    await field(page, "Cells sampled").fill("3");
    await field(page, "What to download").selectOption("javascript");
    const bot = await import(await download(page));
    const rows = (await board(page)).split(" / ").map((row) => row.split(" ").map(Number));
    const { best, moves } = run("analyze", file, "--sampling", "3", "--board", await board(page))[0];
    assert.equal(bot.bestMove(rows), best);
    assert.ok(Math.abs(Math.max(...bot.moveValues(rows)) / moves[best].value - 1) < 1e-12);
  },
);

pageTest("each phase's numbers are edited on their own", async (page) => {
  const terms = [{ term: "empty", weight: 1 }];
  const weights = { terms, phases: [{ when: { tiles: 2, at_least: 64 }, terms }] };
  const buffer = Buffer.from(JSON.stringify(weights));
  await page.locator("#file").setInputFiles({ name: "phases.json", mimeType: "application/json", buffer });
  await page.getByLabel("Numbers for").selectOption("2 different tiles of 64 or more");
  await page.locator('[data-field="phases[0].terms[0].weight"]').fill("7");
  const saved = JSON.parse(readFileSync(await download(page)));
  assert.deepEqual([saved.terms[0].weight, saved.phases[0].terms[0].weight], [1, 7]);
});
