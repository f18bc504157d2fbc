// What the page keeps, and what it says of it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import {
  SEED,
  board,
  choose,
  download,
  eventually,
  field,
  holds,
  lists,
  matches,
  pageTest,
  press,
  reload,
  reshape,
  retype,
  run,
  saved,
  shows,
  versions,
} from "./harness.js";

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
  await field(page, "Name of this version").last().selectText();
  await page.keyboard.type("airy");
  await page.keyboard.press("Enter");
  await press(page, "Use airy");
  await holds(page, "empty weight", typed);
  assert.equal((await saved(page)).name, "airy");
  page.once("dialog", (dialog) => dialog.accept());
  await press(page, "Delete mine");
  await page.reload();
  await lists(page, ["airy"]);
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
  await retype(page, "Name of this version", "airy");
  await field(page, "empty weight").selectText();
  await field(page, "empty weight").pressSequentially("200", { delay: 200 });
  await eventually(async () => assert.equal((await versions(page)).at(-1), "airy"));
  await field(page, "Preset or run").selectOption("nneonneo");
  await field(page, "merges weight").fill("123");
  await eventually(async () => assert.equal((await versions(page))[0], "nneonneo-edited"));
  for (let step = 0; step < 2; step++) await press(page, "Undo edit");
  await field(page, "smoothness weight").fill("9");
  await press(page, "Use nneonneo-edited");
  await holds(page, "merges weight", "123");
  await press(page, "Use airy");
  await holds(page, "empty weight", "77");
});

pageTest("a tune that finds nothing makes no version, and its games add to the score", async (page) => {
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
  const more = Number((await page.textContent("#job-result")).match(/Mean of (\d+) unseen/)[1]);
  await matches(page, "#version-list .about", new RegExp(`^${(9000 + more).toLocaleString("en")} games`));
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

pageTest("the first baseline is the player before any edit, and a row says what was changed", async (page) => {
  await field(page, "smoothness weight").fill("0");
  await press(page, "Remove empty");
  await field(page, "Depth").fill("1");
  await matches(page, "#version-list .changes", /^From kaufer: depth 2 → 1, empty removed, smoothness weight \S+ → 0$/);
  await press(page, "Score these weights");
  await lists(page, ["kaufer", "kaufer-edited"]);
  const [whole, less] = ["kaufer", await download(page)].map(
    (it) => run("eval", it, "--games", "200", "--seed", SEED)[0],
  );
  const gap = Math.round(whole.mean_score - less.mean_score).toLocaleString("en");
  await matches(page, "#version-list li:last-child .verdict", new RegExp(`^worse: −${gap} `));
  await field(page, "Make kaufer-edited the baseline").check();
  await matches(page, "#version-list .verdict", new RegExp(`^better: \\+${gap} `));
});

pageTest("a new seed adds to a score, the same seed does not, and old results and errors go", async (page) => {
  await field(page, "Games to score").fill("20");
  for (const [seed, games] of [
    [SEED, 20],
    ["8", 40],
    [`00${SEED}`, 40],
  ]) {
    await retype(page, "Seed", seed);
    await press(page, "Score these weights");
    await page.locator("#score-start[aria-disabled=false]").waitFor();
    await matches(page, "#version-list .about", new RegExp(`^${games} games`));
  }
  const means = [SEED, "8"].map((seed) => run("eval", "kaufer", "--games", "20", "--seed", seed)[0].mean_score);
  const pooled = Math.round((means[0] + means[1]) / 2).toLocaleString("en");
  await matches(page, "#job-result", new RegExp(`40 in all, it averages ${pooled} `));
  await matches(page, "#version-list .score", new RegExp(`^${pooled} `));
  await choose(page, "snake");
  assert.equal(await page.isVisible("#job-result"), false);
  await field(page, "Games to tune with").fill("3");
  await press(page, "Tune from here");
  await page.locator("#lab .field .problem").waitFor();
  await choose(page, "nneonneo");
  assert.equal(await page.locator("#lab .problem:visible").count(), 0);
});

pageTest("lists that a new shape resets are named, and come back after a reload", async (page) => {
  await choose(page, "champion-d2");
  await field(page, "empty weight").fill("3");
  const before = await saved(page);
  await reshape(page, "3x3");
  await matches(page, "#weights-note", /lists of tiles, .* were made for 4x4.*Type 4x4 to get them back/);
  await reload(page);
  await reshape(page, "4x4");
  await matches(page, "#weights-note", /numbers that it had on 4x4/);
  assert.deepEqual(await saved(page), before);
});

pageTest("versions that the page of format 1 stored open whole", async (page) => {
  const stored = JSON.parse(readFileSync(new URL("format-1-storage.json", import.meta.url)));
  await page.evaluate((stored) => Object.assign(localStorage, stored), stored);
  await reload(page);
  const old = Object.keys(stored)
    .filter((key) => key.includes(":version:"))
    .sort()
    .map((key) => JSON.parse(stored[key]));
  await lists(page, old.map(({ name }) => name).reverse());
  for (const { name, weights, score } of old) {
    await press(page, `Use ${name}`);
    const row = page.locator("#version-list li[aria-current=true]", { has: field(page, `Use ${name}`) });
    assert.equal(
      (await row.locator(".score").textContent()).split(" ")[0],
      score ? Math.round(score.mean).toLocaleString("en") : "",
    );
    const { terms, search, loss } = await saved(page);
    assert.deepEqual({ terms, search, loss }, { terms: weights.terms, search: weights.search, loss: weights.loss });
  }
  await page.locator("#version-list .verdict", { hasText: /\d/ }).first().waitFor();
  await press(page, `Use ${old[0].name}`);
  await field(page, "Games to score").fill("5");
  await press(page, "Score these weights");
  await matches(
    page,
    "#version-list li:last-child .about",
    new RegExp(`^5 games.*earlier .* in ${old[0].score.games} games`),
  );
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
  await field(page, "Games to tune with").fill("40k");
  await press(page, "Tune from here");
  await page.locator("#job").waitFor();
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
