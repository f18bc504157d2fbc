// The page as one file against the native yardstick, in alternating rounds on an idle machine:
// node playground/browser/speed.js PAGE YARDSTICK [TUNE2048]

import { execFileSync } from "node:child_process";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const [file, yardstick, program = "tune2048"] = process.argv.slice(2);
const [ROUNDS, GAMES] = [5, "4000"];

const json = (command, ...args) => JSON.parse(execFileSync(command, args, { encoding: "utf8" }));
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
  chromiumSandbox: process.getuid?.() !== 0,
});

/** From the click to the result, on a fresh page. */
async function seconds(workers) {
  const page = await browser.newPage();
  await page.addInitScript((value) => Object.defineProperty(navigator, "hardwareConcurrency", { value }), workers);
  await page.goto(`${pathToFileURL(file)}#player=nneonneo&seed=1`);
  await page.locator("#tree .node").first().waitFor();
  await page.fill("#score-games", GAMES);
  const milliseconds = await page.evaluate(async () => {
    const began = performance.now();
    document.getElementById("score-start").click();
    const result = document.getElementById("job-result");
    await new Promise((shown) => new MutationObserver(shown).observe(result, { childList: true }));
    return performance.now() - began;
  });
  await page.close();
  return milliseconds / 1000;
}

const { moves } = json(program, "eval", "nneonneo", "--games", GAMES, "--seed", "1", "--json");
const rounds = [];
for (let round = 0; round < ROUNDS; round++) {
  const native = json(yardstick, "2", "1500").moves_per_second;
  const [one, two] = [moves / (await seconds(1)), moves / (await seconds(2))];
  rounds.push({ "one worker": one / native, "two workers": two / native, "two against one": two / one });
}
await browser.close();
for (const name of Object.keys(rounds[0])) {
  const ratios = rounds.map((round) => round[name]).sort((a, b) => a - b);
  const [least, median, most] = [0, ROUNDS >> 1, ROUNDS - 1].map((place) => ratios[place].toFixed(2));
  console.log(`| ${name} | ${median} (${least}–${most}) |`);
}
