// What an address carries, and what it may not do.

import assert from "node:assert/strict";
import { deflateSync } from "node:zlib";

import {
  SEED,
  board,
  choose,
  eventually,
  field,
  holds,
  matches,
  newPage,
  pageTest,
  press,
  retype,
  run,
  saved,
  shows,
  showsBoard,
  versions,
} from "./harness.js";

const packed = (text) => deflateSync(text).toString("base64url");
const visit = (page, address) => page.goto(`${page.url().split("#")[0]}#${address}`);

/** Opens the page's address in a browser that has kept nothing. */
async function shared(page, body) {
  const other = await newPage();
  await other.goto(page.url());
  await body(other).finally(() => other.close());
}

pageTest("the address shares a preset's position", async (page) => {
  await choose(page, "macroxue");
  for (const key of "nnn") await page.keyboard.press(key);
  await eventually(() => assert.match(page.url(), /moves=.{3}/));
  await shared(page, async (other) => {
    await showsBoard(other, run("watch", "macroxue", "--seed", SEED, "--max-moves", "3")[2].board);
    await other.goto(page.url().replace(/moves=.*/, "moves=xyz"));
    await matches(other, "#game-problem", /cannot be played/);
  });
});

pageTest("it shares edited weights, the seed and a typed board", async (page) => {
  await choose(page, "master");
  await retype(page, "Seed", "18446744073709551615");
  await field(page, "Number of the loss rule").fill("0.30000000000000004");
  await press(page, "Edit board");
  await field(page, "row 2, column 2").fill("1024");
  await press(page, "Play from here");
  await press(page, "Step");
  await eventually(() => assert.match(page.url(), /weights=.*moves=/));
  assert.ok(page.url().length < 10_000);
  const [{ terms, phases, search, loss, rules }, position] = [await saved(page), await board(page)];
  await shared(page, async (other) => {
    await showsBoard(other, position);
    await holds(other, "Seed", "18446744073709551615");
    assert.deepEqual(await saved(other), { format: 1, name: "master-edited", terms, phases, search, loss, rules });
    assert.deepEqual(await versions(other), []);
  });
});

pageTest("a link is limited in size, and its names stay text", async (page) => {
  for (const [address, cause] of [
    [`weights=${packed(" ".repeat(5e7))}`, /over 200 kB/],
    [`weights=${packed('{"terms":[]}').slice(0, -6)}`, /damaged/],
    [`weights=${packed('{"terms":[{"term":"emty"}]}')}`, /did you mean "empty"/],
    [`weights=${packed("7")}`, /object|terms/],
    [`player=kaufer&moves=${"l".repeat(500_000)}`, /too long/],
    ["player=<b>x</b>", /names <b>x<\/b>, which is not among/],
  ]) {
    await visit(page, address);
    await matches(page, "#weights-problem", cause);
    await holds(page, "empty weight", "20");
  }
  await visit(page, `player=<b>x</b>&weights=${packed('{"terms":[{"term":"empty","label":"<b>y</b>"}]}')}`);
  await shows(page, "#shares .name", "<b>y</b>");
  assert.equal(await page.locator("#player option:checked").textContent(), "<b>x</b>");
  assert.equal(await page.locator("main b").count(), 0);
});

pageTest("a link opens though a save rewrites the address at that moment", async (page) => {
  await page.evaluate(() => {
    const earlier = location.href;
    location.hash = "player=macroxue";
    history.replaceState(null, "", earlier);
  });
  await shows(page, "#player option:checked", "macroxue");
});

pageTest("a link starts no long search", async (page) => {
  await visit(page, `weights=${packed('{"terms":[{"term":"empty"}],"search":{"depth":20}}')}`);
  await matches(page, "#game-problem", /waits until you press/);
  await field(page, "Depth").fill("1");
  await shows(page, "#depth-shown", "expected value at depth 1");
  await shows(page, "#game-problem", "");
});

pageTest("a link leaves a way back to the game before it, and cannot pass for a preset", async (page) => {
  for (const key of "nnn") await page.keyboard.press(key);
  await shows(page, "#move-count", "3");
  const [position, address] = [await board(page), page.url().split("#")[0]];
  for (const elsewhere of [address + "#player=snake&seed=9", "about:blank"]) {
    await page.goto(elsewhere);
    if (elsewhere !== "about:blank") {
      await holds(page, "Seed", "9");
    } else {
      await page.goto(`${address}#player=kaufer&seed=5&weights=${packed('{"terms":[{"term":"empty"}]}')}`);
      await holds(page, "Seed", "5");
      await shows(page, "#player option:checked", "kaufer-shared");
    }
    await press(page, "Undo");
    await showsBoard(page, position);
  }
});

pageTest("a link with very many numbers makes their fields only when a list is opened", async (page) => {
  const weights = { terms: Array(100).fill({ term: "grid" }), rules: { shape: "16x16" }, search: { depth: 1 } };
  await visit(page, `weights=${packed(JSON.stringify(weights))}`);
  await holds(page, "Rows x columns", "16x16");
  assert.ok((await page.locator("#terms input").count()) < 300);
  await page.locator("#terms summary", { hasText: "weights" }).first().click();
  await holds(page, "grid weights, row 1, column 1", "1");
});
