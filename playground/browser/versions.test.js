// What the page keeps, and what it says of it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { SEED, board, download, eventually, field, matches, pageTest, press, run, shows } from "./harness.js";

const names = (page) => page.locator("#version-list .name").evaluateAll((boxes) => boxes.map((box) => box.value));
const lists = (page, expected) => eventually(async () => assert.deepEqual(await names(page), expected));
const holds = (page, label, text) => eventually(async () => assert.equal(await field(page, label).inputValue(), text));
const saved = async (page) => JSON.parse(readFileSync(await download(page)));

pageTest("an edit survives a reload, another player and a file, and can be renamed and deleted", async (page) => {
  await field(page, "empty weight").pressSequentially("77");
  const typed = await field(page, "empty weight").inputValue();
  await press(page, "Step");
  await shows(page, "#move-count", "1");
  await lists(page, ["kaufer-edited"]);
  const position = await board(page);
  await page.reload();
  await holds(page, "empty weight", typed);
  await eventually(async () => assert.equal(await board(page), position));
  await press(page, "Undo");
  await shows(page, "#move-count", "0");

  await field(page, "Preset or run").selectOption("snake");
  const buffer = Buffer.from('{ "terms": [{ "term": "score" }] }');
  await page.setInputFiles("#file", { name: "mine.json", mimeType: "", buffer });
  await lists(page, ["mine", "kaufer-edited"]);
  await field(page, "Name of this version").last().fill("airy");
  await page.keyboard.press("Enter");
  await press(page, "Use airy");
  await holds(page, "empty weight", typed);
  assert.equal((await saved(page)).name, "airy");
  page.once("dialog", (dialog) => dialog.accept());
  await press(page, "Delete mine");
  await page.reload();
  await lists(page, ["airy"]);
});

pageTest("the address shares a preset's position", async (page) => {
  await field(page, "Preset or run").focus();
  await field(page, "Preset or run").selectOption("macroxue");
  await page.locator("#terms h3", { hasText: "descent" }).waitFor();
  for (const key of "nnn") await page.keyboard.press(key);
  await shows(page, "#move-count", "3");
  await eventually(() => assert.match(page.url(), /moves=.{3}/));
  const other = await page.context().browser().newPage();
  await other.goto(page.url());
  await shows(other, "#move-count", "3");
  assert.equal(await board(other), run("watch", "macroxue", "--seed", SEED, "--max-moves", "3")[2].board);
  await other.goto(page.url().replace(/moves=.*/, "moves=xyz"));
  await matches(other, "#game-problem", /not legal|cannot be played/);
  await other.close();
});

pageTest("the list of players is walked by arrows, and leaves letters to the game", async (page) => {
  const players = field(page, "Preset or run");
  await players.focus();
  for (const key of ["ArrowDown", "ArrowDown", "ArrowUp"]) await page.keyboard.press(key, { delay: 300 });
  await eventually(async () => assert.equal(await players.evaluate((list) => list.selectedIndex), 1));
  await shows(page, "#move-count", "0");
  await page.keyboard.press("n");
  await shows(page, "#move-count", "1");
  await players.selectOption("snake");
  await page.locator("#terms h3", { hasText: "snake" }).waitFor();
  for (const key of ["ArrowLeft", "ArrowRight"]) await page.keyboard.press(key, { delay: 300 });
  await matches(page, "#move-count", /[23]/);
  assert.equal(await players.inputValue(), "snake");
});

pageTest("no edit or undo changes a version that is named, or that is another player's", async (page) => {
  await field(page, "empty weight").fill("77");
  await field(page, "Name of this version").fill("airy");
  await field(page, "empty weight").selectText();
  await field(page, "empty weight").pressSequentially("200", { delay: 200 });
  await eventually(async () => assert.equal((await names(page)).at(-1), "airy"));
  await field(page, "Preset or run").selectOption("nneonneo");
  await field(page, "merges weight").fill("123");
  await eventually(async () => assert.equal((await names(page))[0], "nneonneo-edited"));
  for (let step = 0; step < 2; step++) await press(page, "Undo edit");
  await field(page, "smoothness weight").fill("9");
  await press(page, "Use nneonneo-edited");
  await holds(page, "merges weight", "123");
  await press(page, "Use airy");
  await holds(page, "empty weight", "77");
});

pageTest("a tune that finds nothing makes no version, and keeps the better score", async (page) => {
  const buffer = Buffer.from('{ "description": "notes", "terms": [{ "term": "empty" }], "search": { "depth": 1 } }');
  await page.setInputFiles("#file", { name: "mine.json", mimeType: "", buffer });
  await shows(page, "#description", "notes");
  await page.locator("#score-games").fill("9000");
  await press(page, "Score these weights");
  await matches(page, "#version-list .about", /^9,000 games/);
  await field(page, "Games to tune with").fill("1500");
  await press(page, "Tune from here");
  await matches(page, "#job-result", /^Nothing beat the start/);
  await lists(page, ["mine"]);
  await matches(page, "#version-list .about", /^9,000 games/);
  assert.equal((await saved(page)).description, "notes");
});

pageTest("edits are undone, a shape gets its numbers back, and a double click removes one term", async (page) => {
  await field(page, "grid weights, row 1, column 1").fill("500");
  for (const [shape, corner] of [
    ["5x5", "1"],
    ["4x4", "500"],
  ]) {
    await field(page, "Rows x columns").fill(shape);
    await page.keyboard.press("Enter");
    await holds(page, "grid weights, row 1, column 1", corner);
  }
  await lists(page, ["kaufer-5x5", "kaufer-edited"]);
  await page.getByRole("button", { name: "Remove empty" }).dblclick({ delay: 150 });
  assert.deepEqual(
    (await saved(page)).terms.map(({ term }) => term),
    ["grid", "smoothness"],
  );
  await press(page, "Undo edit");
  await holds(page, "empty weight", "20");
});

pageTest("the scoreboard gives each version's own score, and a verdict against the baseline", async (page) => {
  await field(page, "Depth").fill("1");
  await press(page, "Score these weights");
  await page.locator("#job-result strong").waitFor();
  const first = await download(page);
  await press(page, "Remove empty");
  await page.locator("#job-result").waitFor({ state: "hidden" });
  await matches(page, "#version-list [aria-current=true]", /not scored/);
  await press(page, "Score these weights");
  await matches(page, "#version-list .verdict", /^worse: −/);
  const [whole, less] = [first, await download(page)].map((it) => run("eval", it, "--games", "200", "--seed", SEED)[0]);
  const gap = Math.round(whole.mean_score - less.mean_score).toLocaleString("en");
  await matches(page, "#version-list .verdict", new RegExp(`^worse: −${gap} `));
  await page.locator(".baseline").first().check();
  await matches(page, "#version-list li:last-child .verdict", new RegExp(`^better: \\+${gap} `));
});

pageTest("what is typed while another player loads changes nothing unseen", async (page) => {
  let release;
  const held = new Promise((resolve) => (release = resolve));
  await page.route("**/api", (route) => held.then(() => route.continue()));
  await field(page, "Preset or run").selectOption("nneonneo");
  await field(page, "empty weight").fill("6");
  await field(page, "Depth").fill("1");
  release();
  const weights = await saved(page);
  assert.deepEqual([weights.search.depth, await field(page, "Depth").inputValue()], [1, "1"]);
  await field(page, "Preset or run").selectOption("nneonneo");
  assert.deepEqual(weights.terms, (await saved(page)).terms);
});

pageTest("a tune that is stopped, or whose start is left, only offers its result", async (page) => {
  await field(page, "Preset or run").selectOption("champion-d1");
  await holds(page, "Depth", "1");
  await field(page, "empty weight").fill("6");
  await field(page, "Games to tune with").fill("1M");
  await press(page, "Tune from here");
  await page.locator("#curve svg").waitFor();
  await press(page, "Stop");
  await matches(page, "#job-result", /best guess so far is kept/);
  await holds(page, "empty weight", "6");
  await press(page, "Use the result");
  assert.match((await saved(page)).tuned.command, /^tune2048 tune --from /, "an edit keeps the first steps small");

  await field(page, "Preset or run").selectOption("kaufer");
  await field(page, "Depth").fill("1");
  await field(page, "Games to tune with").fill("20k");
  await press(page, "Tune from here");
  await field(page, "empty weight").fill("3");
  await matches(page, "#job-result", /The result is kept as kaufer-edited-tuned/);
  await holds(page, "empty weight", "3");
});

pageTest("terms explain their words, and what each is worth is that of ablate", async (page) => {
  await field(page, "Preset or run").selectOption("blend");
  const bridges = page.locator(".term", { has: page.getByRole("heading", { name: "bridges" }) });
  await bridges.locator(".glossary summary").click();
  assert.deepEqual(await bridges.locator("dt").allTextContents(), ["size", "growth", "once gaps are closed", "line"]);
  await field(page, "Depth").fill("1");
  await press(page, "Remove each term");
  const [{ terms, mean_score }] = run("ablate", "blend", "--depth", "1", "--games", "100", "--seed", SEED);
  const share = Math.round((100 * terms[0].loss) / mean_score);
  await matches(page, "#job-result tr:nth-child(2)", new RegExp(`^${terms[0].term}${share}% .*${terms[0].verdict}$`));
});

for (const [state, sabotage] of [
  ["full", () => (Storage.prototype.setItem = () => JSON.parse("full"))],
  ["switched off", () => Object.defineProperty(window, "localStorage", { get: () => JSON.parse("off") })],
]) {
  pageTest(`with storage ${state}, the page works and says so`, async (page) => {
    await page.addInitScript(sabotage);
    await page.reload();
    await field(page, "empty weight").fill("3");
    await lists(page, ["kaufer-edited"]);
    await matches(page, "#storage-problem", /cannot keep versions/);
    await press(page, "Step");
    await shows(page, "#move-count", "1");
  });
}
