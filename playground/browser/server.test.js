// What only the page of `serve` does.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";

import {
  PHONE,
  SEED,
  board,
  download,
  eventually,
  field,
  folder,
  matches,
  press,
  reload,
  run,
  saved,
  serverTest,
  serverWorks,
  shows,
  stopServer,
} from "./harness.js";

serverTest("the server scores, and goes on with a tune after a reload", async (page) => {
  await field(page, "Depth").fill("1");
  await field(page, "Games to tune with").fill("60k");
  await press(page, "Tune from here");
  await eventually(async () => assert.match(await page.evaluate(() => JSON.stringify(localStorage)), /crc32/));
  await reload(page);
  await matches(page, "#job-result", /The result is loaded/);
  const [{ best }] = run("tune", "kaufer", "--depth", "1", "--games", "60k", "--seed", SEED, "--no-plots");
  assert.deepEqual((await saved(page)).terms, JSON.parse(readFileSync(resolve(folder, best))).terms);
});

serverTest("a closed tab stops its work", async (page) => {
  await field(page, "Games to score").fill("1M");
  await press(page, "Score these weights");
  await matches(page, "#job-status", /Playing/);
  await eventually(async () => assert.ok(await serverWorks()));
  await page.close();
  await eventually(async () => assert.ok(!(await serverWorks())));
});

serverTest("a network on offer plays, and the server opens no other", async (page) => {
  await page.selectOption("#player", "runs/network-1");
  await page.locator("#shares").getByText("0145").waitFor();
  assert.deepEqual([await page.isVisible("#tune-form"), await page.isVisible("#add-term")], [false, false]);
  await field(page, "Depth").fill("2");
  await shows(page, "#depth-shown", "expected value at depth 2");
  await page.locator("#tree summary").first().click();
  await page.locator("#tree .children summary").first().click();
  await page.getByText("leaf: the points on the way, plus the network's value").first().waitFor();
  await press(page, "Step");
  const [first] = run("watch", "runs/network-1", "--depth", "2", "--seed", SEED);
  await eventually(async () => assert.equal(await board(page), first.board));

  const weights = JSON.parse(readFileSync(await download(page)));
  weights.network.sha256 = "0";
  const buffer = Buffer.from(JSON.stringify(weights));
  await page.locator("#file").setInputFiles({ name: "other.json", mimeType: "application/json", buffer });
  await page.getByText("name this player when you start serve").waitFor();
});

serverTest("what is typed while another player loads changes nothing unseen", async (page) => {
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

// This one comes last, since it ends the server.
serverTest(
  "a server that stops during a search is not taken for a slow one",
  async (page) => {
    await field(page, "Depth").fill("12");
    await page.locator("#values[aria-busy=true]").waitFor();
    await eventually(async () => assert.ok(await serverWorks()));
    stopServer();
    await matches(page, "#game-problem", /the server does not answer/);
    await field(page, "Term to add").scrollIntoViewIfNeeded();
    await press(page, "Add term");
    await matches(page, "#page-problem", /the server does not answer/);
    const { y, height } = await page.locator("#page-problem").boundingBox();
    assert.ok((await page.evaluate(() => scrollY)) > 800 && y === 0 && height > 20, "it is said where the user looks");
  },
  PHONE,
);
