// Typing numbers, loading and downloading, in the browser that TEST_BROWSER names.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { download, eventually, field, folder, matches, pageTest, press, shows } from "./harness.js";

const saved = async (page) => JSON.parse(readFileSync(await download(page)));

async function retype(page, label, text) {
  await field(page, label).selectText();
  await page.keyboard.press("Backspace");
  await field(page, label).pressSequentially(text);
}

const browser = process.env.TEST_BROWSER ?? "chromium";
const test = (name, body) => pageTest(`${name} (${browser})`, body, { browser });

test("a number that is refused names the cause, and the earlier one stays in play", async (page) => {
  const cell = "grid weights, row 1, column 2";
  for (const [text, cause] of [
    ["3,472", /comma/],
    ["2,5", /comma/],
    ["", /empty/],
    ["1e999", /too large/],
  ]) {
    await retype(page, cell, text);
    await matches(page, "#terms .problem", cause);
    await eventually(async () => assert.equal(await page.locator("#version-list li").count(), 0));
  }
  assert.equal((await saved(page)).terms[0].weights[0][1], 2);
  await retype(page, cell, "3.472");
  assert.equal((await saved(page)).terms[0].weights[0][1], 3.472);
});

test("a file is loaded, and comes back as it is", async (page) => {
  const weights = { name: "né", terms: [{ term: "empty", weight: 0.1 }], search: { depth: 1 } };
  writeFileSync(join(folder, "loaded.json"), JSON.stringify(weights));
  await page.setInputFiles("#file", join(folder, "loaded.json"));
  await shows(page, "#terms h3", "empty");
  assert.deepEqual(await saved(page), { format: 1, loss: { penalty: 0 }, ...weights });
});

pageTest("a bad field stays marked when another term goes", async (page) => {
  await field(page, "smoothness weight").fill("y");
  await press(page, "Remove grid");
  await shows(page, "#terms h3", "empty");
  const marked = () =>
    page.locator("[aria-invalid]").evaluateAll((all) => all.map((box) => [box.ariaLabel, box.value]));
  await eventually(async () => assert.deepEqual(await marked(), [["smoothness weight", "y"]]));
});

pageTest(
  "a champion refuses another shape at that field, and clearing the nodes brings the depth back",
  async (page) => {
    await field(page, "Preset or run").selectOption("champion-d3");
    await page.locator("#terms h3", { hasText: "tiles" }).waitFor();
    await field(page, "Rows x columns").fill("3x3");
    await page.keyboard.press("Enter");
    await matches(page, ".field:has(#shape) .problem", /4x4 only/);
    for (const nodes of ["500", ""]) {
      await page.getByLabel("Nodes, in place of depth").fill(nodes);
      assert.deepEqual((await saved(page)).search, nodes ? { nodes: 500 } : { depth: 3 });
    }
  },
);

pageTest("a formula and a phase are written on the page", async (page) => {
  await press(page, "Add phase");
  await page.getByLabel("Each at least").fill("64");
  await field(page, "Term to add").selectOption("formula");
  await press(page, "Add term");
  await field(page, "formula places").selectOption("cell");
  await field(page, "formula formula").fill("v * roww + p");
  await field(page, "formula parameter names").fill("p");
  await press(page, "Apply formula");
  await matches(page, "#terms .problem", /did you mean "row"/);
  await field(page, "formula formula").fill("v * row + p");
  await press(page, "Apply formula");
  await field(page, "formula p").fill("4");
  const { terms, phases } = await saved(page);
  assert.deepEqual([terms.length, phases[0].when], [3, { tiles: 1, at_least: 64 }]);
  assert.deepEqual(phases[0].terms[3], {
    term: "formula",
    per: "cell",
    value: "v * row + p",
    weight: 1,
    parameters: { p: 4 },
  });
  await press(page, "Remove phase");
  assert.equal((await saved(page)).phases, undefined);
});
