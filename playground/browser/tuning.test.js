// The page's tunes are those of the command line, bit for bit, whatever happens to the page meanwhile.

import assert from "node:assert/strict";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";

import {
  PAGE,
  SEED,
  choose,
  eventually,
  field,
  folder,
  matches,
  pageTest,
  press,
  reload,
  run,
  saved,
  shows,
} from "./harness.js";

async function tune(page, games) {
  await field(page, "Games to tune with").fill(games);
  await press(page, "Tune from here");
}

async function assertTunedAs(page, ...flags) {
  await matches(page, "#job-result", /The result is loaded/);
  const [{ best }] = run("tune", ...flags, "--seed", SEED, "--no-plots");
  const numbers = ({ terms, phases, loss, search, tuned }) => [
    terms,
    phases,
    loss,
    search,
    tuned.mean_score,
    tuned.ci95,
    tuned.command,
  ];
  assert.deepEqual(numbers(await saved(page)), numbers(JSON.parse(readFileSync(resolve(folder, best)))));
}

const checkpointed = (page) =>
  eventually(async () => assert.match(await page.evaluate(() => JSON.stringify(localStorage)), /crc32/));

test("the page as one file has at most 5 MB", { skip: !PAGE }, () => assert.ok(statSync(PAGE).size <= 5e6));

pageTest("a planned tune with many numbers outlasts a reload, and the page answers meanwhile", async (page) => {
  await choose(page, "block-blend");
  await tune(page, "4000");
  await checkpointed(page);
  await press(page, "Step");
  await shows(page, "#move-count", "1");
  await reload(page);
  await assertTunedAs(page, "block-blend", "--games", "4000");
  await reload(page);
  assert.deepEqual([await page.isVisible("#job"), await page.textContent("#unfinished")], [false, ""]);
});

pageTest("a tune whose page was left is offered, and starts only when asked", async (page) => {
  await field(page, "Depth").fill("1");
  await tune(page, "100k");
  await checkpointed(page);
  const address = page.url();
  await page.goto("about:blank");
  await page.goto(address);
  await matches(page, "#unfinished", /A tune of kaufer-edited is unfinished, after [1-9]/);
  assert.equal(await page.isVisible("#job"), false);
  await press(page, "Go on");
  await assertTunedAs(page, "kaufer", "--depth", "1", "--games", "100k");
});

pageTest("the numbers that are tuned are those of the phase on show", async (page) => {
  const terms = [{ term: "grid" }, { term: "empty", weight: 20 }];
  const poor = [{ term: "grid" }, { term: "empty", weight: 0.5 }];
  const weights = { terms, phases: [{ when: { tiles: 1, at_least: 32 }, terms: poor }], search: { depth: 1 } };
  writeFileSync(join(folder, "start.json"), JSON.stringify(weights));
  await page.setInputFiles("#file", join(folder, "start.json"));
  await page.getByLabel("Numbers for").selectOption("a tile of 32 or more");
  await shows(page, "#tuned-phase", "It tunes the numbers for a tile of 32 or more.");
  await tune(page, "20k");
  await assertTunedAs(page, "start.json", "--phase", "1x32", "--games", "20k");
  assert.deepEqual((await saved(page)).terms, terms);
});

pageTest("a formula that fails in a game is named, and the next job runs", async (page) => {
  const value = "1 / (sum(cells) - 302)";
  const weights = { terms: [{ term: "empty" }, { term: "formula", label: "cliff", per: "board", value }] };
  await page.setInputFiles("#file", { name: "cliff.json", mimeType: "", buffer: Buffer.from(JSON.stringify(weights)) });
  await page.locator("#terms h3", { hasText: "cliff" }).waitFor();
  await press(page, "Score these weights");
  await matches(page, "#lab-problem", /cliff/);
  await press(page, "Remove cliff");
  await press(page, "Score these weights");
  await matches(page, "#job-result", /^Score/);
});
