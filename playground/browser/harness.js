// Starts the real program and real browsers for a file of tests. The page is the file that TUNE2048_PAGE names, and
// without one that of the server. TEST_BROWSER may name Firefox.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after, before, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium, firefox } from "playwright-core";

const PROGRAM = process.env.TUNE2048 ?? fileURLToPath(new URL("../../target/debug/tune2048", import.meta.url));
export const SEED = "7";
export const folder = mkdtempSync(join(tmpdir(), "tune2048-"));
const FIREFOX = process.env.FIREFOX ?? "/usr/bin/firefox-esr";
const FIREFOX_DOWNLOADS = join(folder, "downloads");
export const PAGE = process.env.TUNE2048_PAGE;
export const BROWSER = process.env.TEST_BROWSER ?? "chromium";
export const PHONE = { viewport: { width: 390, height: 800 }, hasTouch: true };
let server, served;
const browsers = {};

before(() => mkdirSync(FIREFOX_DOWNLOADS));

/** Starts the server, and gives its address. */
async function serve() {
  const options = { cwd: folder, stdio: ["ignore", "pipe", "inherit"] };
  run("learn", "--network", "0123,0145", "--moves", "50k", "--final-games", "2", "--no-plots", "--seed", SEED);
  server = spawn(PROGRAM, ["serve", "kaufer", "--port", "0", "--seed", SEED, "--json"], options);
  return JSON.parse((await once(createInterface(server.stdout), "line"))[0]).url;
}

/** A page in a browser, which is started when it is first needed. */
export async function newPage({ browser = BROWSER, ...options } = {}) {
  // Chromium's sandbox refuses to run as root.
  const chromiumSandbox = process.getuid?.() !== 0;
  browsers[browser] ??= await (browser === "firefox"
    ? firefox.launch({ channel: "moz-firefox", executablePath: FIREFOX, downloadsPath: FIREFOX_DOWNLOADS })
    : chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium", chromiumSandbox }));
  // Playwright 1.65 and later open a page with a command that Firefox ESR 153 lacks.
  return browsers[browser].newPage(options);
}

export const stopServer = () => server.kill("SIGINT");

after(async () => {
  server?.kill();
  for (const browser of Object.values(browsers)) await browser.close();
  rmSync(folder, { recursive: true });
});

/** The JSON lines of a command. */
export function run(...args) {
  const output = execFileSync(PROGRAM, [...args, "--json"], { cwd: folder, encoding: "utf8" });
  return output
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

/** Whether the server uses the processor within the next moment. */
export async function serverWorks() {
  const ticks = () => readFileSync(`/proc/${server.pid}/stat`, "utf8").split(" ").slice(13, 15).join();
  const before = ticks();
  await setTimeout(500);
  return ticks() !== before;
}

/** A test on a fresh page, which must throw nothing and fetch nothing from elsewhere. */
export function pageTest(name, body, { isServed = !PAGE, ...options } = {}) {
  test(name, async () => {
    const url = isServed ? await (served ??= serve()) : pathToFileURL(PAGE).href;
    const page = await newPage({ viewport: { width: 1280, height: 900 }, ...options });
    const faults = [];
    const isOwn = (address) => address.includes(url) || /^(data|blob):/.test(address);
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("request", (request) => isOwn(request.url()) || faults.push(request.url()));
    try {
      await page.goto(isServed ? url : `${url}#player=kaufer&seed=${SEED}`);
      await page.locator("#tree .node").first().waitFor();
      await body(page);
      assert.deepEqual(faults, []);
    } finally {
      await page.close();
    }
  });
}

export const serverTest = (name, body, options) => pageTest(name, body, { ...options, isServed: true });

/** A test on the report in a folder. */
export function reportTest(name, report, body, options = {}) {
  test(name, async (context) => {
    const page = await newPage({ ...options, browser: "chromium" });
    context.after(() => page.close());
    await page.goto(pathToFileURL(join(folder, report, "report.html")).href);
    await body(page);
  });
}

/** Repeats a check until it passes. */
export async function eventually(check) {
  for (const deadline = Date.now() + 60_000; ;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await setTimeout(50);
    }
  }
}

export const shows = (page, selector, text) =>
  eventually(async () => assert.equal(await page.textContent(selector), text));
export const matches = (page, selector, pattern) =>
  eventually(async () => assert.match(await page.textContent(selector), pattern));
export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
/** Playwright cannot touch this Firefox. */
export const tap = (target) => (BROWSER === "firefox" ? target.click() : target.tap());
export const field = (page, label) => page.getByLabel(label, { exact: true });
export const holds = (page, label, text) =>
  eventually(async () => assert.equal(await field(page, label).inputValue(), text));
export const versions = (page) =>
  page.locator("#version-list .name").evaluateAll((boxes) => boxes.map((box) => box.value));
export const lists = (page, expected) => eventually(async () => assert.deepEqual(await versions(page), expected));
export const saved = async (page) => JSON.parse(readFileSync(await download(page)));
export const showsBoard = (page, text) => eventually(async () => assert.equal(await board(page), text));

export const fitsSideways = (page) =>
  page.locator("html").evaluate(({ scrollWidth, clientWidth }) => scrollWidth <= clientWidth);

export async function retype(page, label, text) {
  await field(page, label).selectText();
  await page.keyboard.press("Backspace");
  await field(page, label).pressSequentially(text);
}

export async function choose(page, name) {
  await field(page, "Preset or run").selectOption(name);
  await eventually(() => assert.match(page.url(), new RegExp(`player=${encodeURIComponent(name)}&`)));
}

export async function reshape(page, shape) {
  await field(page, "Rows x columns").fill(shape);
  await page.keyboard.press("Enter");
  const cells = shape.split("x").reduce((product, length) => product * length, 1);
  await eventually(async () => assert.equal(await page.locator("#board .cell").count(), cells));
}

export async function reload(page) {
  await page.reload();
  await page.locator("#board .tile").first().waitFor({ state: "attached" });
}

export const board = async (page) => (await page.getAttribute("#board", "aria-label")).replace("Board: ", "");
export const number = (text) => Number(text.replaceAll(",", "").replace("−", "-"));

export function assertClose(found, expected) {
  assert.ok(Math.abs(found - expected) <= 1e-5 * Math.abs(expected), `${found} is not ${expected}`);
}

/** Saves what a button offers, and gives the file's path. */
export async function download(page, button = "Download") {
  if (page.context().browser() === browsers.firefox) {
    // Playwright does not hear of this Firefox's downloads.
    const earlier = readdirSync(FIREFOX_DOWNLOADS);
    await press(page, button);
    return eventually(() => {
      const [name] = readdirSync(FIREFOX_DOWNLOADS).filter((it) => !it.endsWith(".part") && !earlier.includes(it));
      assert.ok(name && readFileSync(join(FIREFOX_DOWNLOADS, name)).length > 0, "nothing is downloaded");
      return join(FIREFOX_DOWNLOADS, name);
    });
  }
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, button)]);
  const path = join(folder, file.suggestedFilename());
  await file.saveAs(path);
  return path;
}
