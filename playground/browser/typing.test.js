// Typing numbers, loading and downloading.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";

import {
  choose,
  eventually,
  field,
  folder,
  holds,
  matches,
  pageTest,
  press,
  reload,
  retype,
  saved,
  shows,
} from "./harness.js";

pageTest("a number that is refused names the cause, and the earlier one stays in play", async (page) => {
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

pageTest("a file is loaded, and comes back as it is", async (page) => {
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

async function addFormula(page, text) {
  await field(page, "Term to add").selectOption("formula");
  await press(page, "Add term");
  await field(page, "formula formula").fill(text);
}

pageTest("a formula that is refused stays marked, and nothing is scored or saved with the old one", async (page) => {
  await addFormula(page, "a * (b");
  await press(page, "Apply formula");
  await matches(page, "#terms .problem", /earlier formula stays in play/);
  await field(page, "formula weight").fill("5");
  await matches(page, "#version-list .changes", /formula added/);
  await press(page, "Score these weights");
  await matches(page, "#lab-problem", /formula is not applied/);
  await press(page, "Download");
  await matches(page, ".field:has(#download) .problem", /formula is not applied/);
  await matches(page, "#terms .problem", /earlier formula stays in play/);
  await press(page, "Discard the change to formula");
  await holds(page, "formula formula", "-abs(ra - rb)");
  assert.equal((await saved(page)).terms[3].weight, 5);
});

pageTest("text that is not applied outlasts a tune's end, a new phase, a reload and another player", async (page) => {
  await field(page, "Depth").fill("1");
  await addFormula(page, "-abs(ra - rb)");
  await field(page, "Games to tune with").fill("30k");
  await press(page, "Tune from here");
  await page.locator("#job").waitFor();
  await field(page, "formula formula").fill("a +");
  await field(page, "empty weight").fill("2,5");
  const isKept = async () => {
    await holds(page, "formula formula", "a +");
    await holds(page, "empty weight", "2,5");
    await eventually(async () => assert.equal(await page.locator("#terms [aria-invalid]").count(), 2));
  };
  await matches(page, "#job-result", /The result is kept/);
  await isKept();
  await press(page, "Add phase");
  await page.locator("#phase-rule").waitFor();
  await isKept();
  await reload(page);
  await isKept();
  await choose(page, "nneonneo");
  assert.equal(await page.locator("[aria-invalid]").count(), 0);
  await press(page, "Use kaufer-edited");
  await isKept();
});

pageTest("the formula editor lists its names, takes a label, and makes an unknown name a parameter", async (page) => {
  await addFormula(page, "v ** steep");
  await matches(page, ".formula .note", /Names: .*a, axis, b, .*Functions: abs/);
  await field(page, "formula places").selectOption("cell");
  await matches(page, ".formula .note", /neighbours, r, row/);
  await field(page, "formula label").fill("bulk");
  await press(page, "Apply formula");
  await press(page, "Make steep a parameter");
  await field(page, "bulk steep").fill("0.5");
  const expected = {
    term: "formula",
    label: "bulk",
    per: "cell",
    value: "v ** steep",
    weight: 1,
    parameters: { steep: 0.5 },
  };
  assert.deepEqual((await saved(page)).terms[3], expected);
});
