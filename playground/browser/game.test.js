import assert from "node:assert/strict";

import {
  PHONE,
  SEED,
  assertClose,
  board,
  choose,
  eventually,
  fitsSideways,
  holds,
  field,
  matches,
  number,
  pageTest,
  press,
  reload,
  reshape,
  run,
  showsBoard,
  shows,
  tap,
  retype,
} from "./harness.js";

async function playToTheEnd(page, ...flags) {
  await field(page, "Speed").fill("11");
  await press(page, "Play");
  await shows(page, "#banner", "Game over");
  const last = run("watch", ...flags).at(-1);
  assert.equal(number(await page.textContent("#score")), last.score);
  assert.equal(number(await page.textContent("#move-count")), last.move);
  assert.equal(await board(page), last.board);
}

pageTest("a seeded game is the one that watch plays", async (page) => {
  await field(page, "Seed").fill("18446744073709551615");
  await press(page, "Step");
  await shows(page, "#move-count", "1");
  await press(page, "Restart");
  await shows(page, "#move-count", "0");
  await playToTheEnd(page, "kaufer", "--seed", "18446744073709551615");
});

pageTest("so is a game with other search settings and rules", async (page) => {
  await field(page, "Depth").fill("3");
  await field(page, "Cells sampled").fill("2");
  await field(page, "Tile probabilities").fill("2:0.5,8:0.5");
  await field(page, "Rows x columns").fill("2x5");
  await page.keyboard.press("Enter");
  await eventually(async () => assert.equal(await page.locator("#board .cell").count(), 10));
  const flags = ["--depth", "3", "--sampling", "2", "--spawn", "2:0.5,8:0.5", "--shape", "2x5"];
  await playToTheEnd(page, "kaufer", "--seed", SEED, ...flags);
});

pageTest("the keyboard alone hints, moves, steps, undoes and plays", async (page) => {
  const [start, turns] = [await board(page), run("watch", "kaufer", "--seed", SEED, "--max-moves", "5")];
  await page.keyboard.press("h");
  await eventually(async () => assert.match(await page.textContent("#banner"), new RegExp(turns[0].direction)));
  for (const { direction } of turns.slice(0, 4)) {
    await page.keyboard.press(`Arrow${direction[0].toUpperCase()}${direction.slice(1)}`);
  }
  await page.keyboard.press("n");
  await eventually(async () => assert.equal(await board(page), turns[4].board));
  for (let undone = 0; undone < 6; undone++) await page.keyboard.press("u");
  await eventually(async () => assert.equal(await board(page), start));
  await page.keyboard.press("p");
  await eventually(async () => assert.ok(number(await page.textContent("#move-count")) > 2));
  await page.keyboard.press("p");
  await shows(page, "#play", "Play");
});

pageTest("an edited board is checked, and then played from", async (page) => {
  await press(page, "Edit board");
  await field(page, "row 1, column 1").fill("3");
  await press(page, "Play from here");
  assert.match(await page.textContent("#editor .problem"), /3/);
  await field(page, "row 1, column 1").fill("65536");
  await press(page, "Play from here");
  await eventually(async () => assert.match(await board(page), /^65536 /));
  const [{ terms }] = run("analyze", "kaufer", "--board", await board(page));
  await eventually(async () => assertClose(number(await page.textContent("#shares .figure")), terms.grid));
});

/** The nodes under `list`, once they have arrived. */
async function children(list) {
  const nodes = list.locator("> .node");
  await nodes.first().waitFor();
  return nodes.evaluateAll((nodes) =>
    nodes.map(({ firstChild: line }) => ({
      value: Number(line.querySelector(".figure").value),
      odds: Number(line.querySelector(".odds")?.value),
    })),
  );
}

pageTest("a chance node is its children's weighted mean, and a max node their best", async (page) => {
  await field(page, "Depth").fill("3");
  await field(page, "Cells sampled").fill("4");
  const [{ moves }] = run("analyze", "kaufer", "--depth", "3", "--sampling", "4", "--board", await board(page));
  let list = page.locator("#tree-nodes");
  await eventually(async () => assertClose((await children(list))[0].value, Object.values(moves)[0].value));
  for (const kind of ["chance", "max", "chance", "max"]) {
    const [{ value }] = await children(list);
    const node = list.locator("> .node").first();
    assert.match(await node.locator("> summary").textContent(), new RegExp(`${kind}:`));
    await node.locator("> summary").press("Enter");
    list = node.locator("> .children");
    const below = await children(list);
    if (kind === "max") {
      assertClose(Math.max(...below.map((child) => child.value)), value);
    } else {
      assert.equal(below.length, 8);
      assertClose(
        below.reduce((sum, child) => sum + child.odds * child.value, 0),
        value,
      );
    }
  }
  assert.equal(await list.locator("summary").count(), 0);
});

pageTest(
  "a phone needs no sideways scrolling, and a swipe moves",
  async (page) => {
    await field(page, "Preset or run").selectOption("blend");
    await page.locator("#terms h3", { hasText: "tiles" }).waitFor();
    assert.ok(await fitsSideways(page));
    const direction = await page.getAttribute("#moves .best", "data-direction");
    const [across, down] = { left: [-80, 0], right: [80, 0], up: [0, -80], down: [0, 80] }[direction];
    await page.locator("#board").scrollIntoViewIfNeeded();
    const { x, y } = await page.locator("#board").boundingBox();
    await page.mouse.move(x + 150, y + 150);
    await page.mouse.down();
    await page.mouse.move(x + 150 + across, y + 150 + down);
    await page.mouse.up();
    await shows(page, "#move-count", "1");
  },
  { viewport: { width: 360, height: 740 }, hasTouch: true },
);

pageTest("a typed seed is the one that plays", async (page) => {
  await retype(page, "Seed", "12");
  await playToTheEnd(page, "kaufer", "--seed", "12");
  const [banner, tiles] = await Promise.all(["#banner", "#board"].map((it) => page.locator(it).boundingBox()));
  assert.ok(banner.y + banner.height <= tiles.y, "the banner covers no tile");
});

pageTest("arrows in the tree fold it, and make no move", async (page) => {
  const [start, node] = [await board(page), page.locator("#tree details").first()];
  await node.locator("> summary").focus();
  for (const key of ["ArrowRight", "ArrowDown", "ArrowUp"]) await page.keyboard.press(key);
  await node.locator(".children .node").first().waitFor();
  await page.keyboard.press("ArrowLeft");
  assert.deepEqual([await node.getAttribute("open"), await board(page)], [null, start]);
});

pageTest(
  "the editor hides the advice, takes tiles as people type them, and its position is the one to restart",
  async (page) => {
    const top = (selector) =>
      page.locator(selector).evaluate((element) => element.getBoundingClientRect().top + scrollY);
    assert.ok((await top("#tree")) < 1600);
    assert.ok(
      await page
        .locator("#tree .tile")
        .first()
        .evaluate((tile) => parseFloat(getComputedStyle(tile).fontSize) >= 10),
    );
    await press(page, "Edit board");
    assert.equal(await page.isVisible("#moves .best"), false);
    await press(page, "Clear");
    for (const [cell, text] of [
      [2, "8"],
      [3, "4,096"],
      [2, "4096"],
      [4, "131072"],
    ]) {
      await field(page, `row 4, column ${cell}`).click();
      await page.keyboard.type(text);
    }
    assert.ok(await field(page, "row 4, column 4").evaluate((box) => box.scrollWidth <= box.clientWidth));
    await press(page, "Play from here");
    const typed = `${"0 0 0 0 / ".repeat(3)}0 4096 4096 131072`;
    await eventually(async () => assert.equal(await board(page), typed));
    await matches(page, "#moves .best .note", /^best \+8192$/);
    await press(page, "Step");
    await shows(page, "#move-count", "1");
    await press(page, "Restart");
    await eventually(async () => assert.equal(await board(page), typed));
    await press(page, "Undo");
    await shows(page, "#move-count", "1");
  },
  { viewport: { width: 390, height: 800 } },
);

async function step(page, moves) {
  for (let made = 0; made < moves; made++) await press(page, "Step");
  await shows(page, "#move-count", String(moves));
  return board(page);
}

pageTest("a game outlasts a new goal, and Undo brings it back from another shape, after a reload too", async (page) => {
  await field(page, "empty weight").fill("33");
  const position = await step(page, 12);
  await page.getByText("More search settings").click();
  await page.getByLabel("Goal tile").pressSequentially("8");
  await shows(page, "#banner", "The goal is reached");
  await page.getByLabel("Goal tile").pressSequentially("192");
  await shows(page, "#banner", "");
  assert.deepEqual([await board(page), await page.textContent("#move-count")], [position, "12"]);
  for (const between of [() => {}, reload]) {
    await reshape(page, "3x3");
    await matches(page, "#game-note", /set aside/);
    await between(page);
    await press(page, "Undo");
    await showsBoard(page, position);
    await holds(page, "Rows x columns", "4x4");
    await shows(page, "#game-note", "");
  }
  await field(page, "Tile probabilities").fill("2:0.5,4:0.5");
  await matches(page, "#game-note", /set aside/);
  await press(page, "Undo");
  await showsBoard(page, position);
  await matches(
    page,
    "#version-list [aria-current=true] .changes",
    /^From kaufer: goal default → 8192, empty weight 20 → 33$/,
  );
  await press(page, "Undo");
  await shows(page, "#move-count", "11");
});

pageTest("a refused seed, a hint and a depth say only what holds for the game in play", async (page) => {
  await field(page, "Seed").fill("x");
  await page.keyboard.press("Enter");
  await matches(page, "#restart .problem", /whole number/);
  await step(page, 1);
  await holds(page, "Seed", SEED);
  await press(page, "Hint");
  await matches(page, "#banner", /left|right|up|down/);
  await choose(page, "master");
  await shows(page, "#banner", "");
  assert.deepEqual(
    [await field(page, "Depth").inputValue(), await field(page, "Depth").getAttribute("placeholder")],
    ["", "as nodes allow"],
  );
});

pageTest("a search that is no longer wanted does not hold up the next", async (page) => {
  await field(page, "Depth").fill("14");
  await page.locator("#values[aria-busy=true]").waitFor();
  await field(page, "Depth").fill("1");
  await shows(page, "#depth-shown", "expected value at depth 1");
  assert.equal(await page.textContent("#game-problem"), "");
});

pageTest(
  "on a phone, a hint moves no button",
  async (page) => {
    await press(page, "Edit board");
    await field(page, "row 1, column 1").fill("131072");
    await field(page, "row 1, column 2").fill("131072");
    await press(page, "Play from here");
    await step(page, 1);
    const places = () =>
      page.locator("#game button:visible").evaluateAll((all) => all.map((it) => [it.offsetLeft, it.offsetTop]));
    const before = await places();
    await tap(page.getByRole("button", { name: "Hint" }));
    await matches(page, "#banner", /left|right|up|down/);
    assert.deepEqual(await places(), before);
  },
  PHONE,
);

pageTest(
  "keys work after the speed slider, and arrows scroll while the board is out of view",
  async (page) => {
    await field(page, "Speed").focus();
    await page.keyboard.press("n");
    await shows(page, "#move-count", "1");
    await field(page, "Speed").click();
    const direction = await page.getAttribute("#values[aria-busy=false] #moves .best", "data-direction");
    await page.keyboard.press(`Arrow${direction[0].toUpperCase()}${direction.slice(1)}`);
    await shows(page, "#move-count", "2");
    await page.evaluate(() => scrollTo(0, 900));
    await page.keyboard.press("ArrowDown");
    await eventually(async () => assert.ok((await page.evaluate(() => scrollY)) > 900));
    assert.equal(await page.textContent("#move-count"), "2");
  },
  PHONE,
);

pageTest("in dark mode no tile looks like an empty cell", async (page) => {
  await page.evaluate(() => (document.documentElement.style.colorScheme = "dark"));
  await press(page, "Edit board");
  await press(page, "Clear");
  for (let cell = 0; cell < 15; cell++)
    await page
      .locator("#editor-cells input")
      .nth(cell)
      .fill(String(2 << cell));
  await press(page, "Play from here");
  await page.locator("#board").getByText("32768").waitFor();
  const colours = (selector) =>
    page.locator(selector).evaluateAll((all) => all.map((it) => getComputedStyle(it).backgroundColor.match(/\d+/g)));
  const [empty] = await colours("#board .cell");
  for (const colour of await colours("#board .tile")) {
    assert.ok(Math.hypot(...colour.map((channel, index) => channel - empty[index])) > 80, String(colour));
  }
});

pageTest("after a reload, Undo takes back single moves, and only then returns to the game before", async (page) => {
  const position = await step(page, 3);
  await press(page, "New game");
  await shows(page, "#move-count", "0");
  await step(page, 2);
  await reload(page);
  await shows(page, "#move-count", "2");
  for (const moves of ["1", "0", "3"]) {
    await press(page, "Undo");
    await shows(page, "#move-count", moves);
  }
  await showsBoard(page, position);
});
