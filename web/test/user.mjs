// What a user does in the web app. With PAGE, the path of basiscope.html, the tests open that in place of the server's.
import { execFileSync } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { newFolder } from "../../tests/program/support.mjs";
import { isFirefox } from "./browser.mjs";

export const pageAddress = process.env.PAGE && pathToFileURL(process.env.PAGE);
export const folder = newFolder();
after(() => rmSync(folder, { recursive: true }));

export const click = (scope, role, name) =>
  scope
    .getByRole(role, { name, exact: typeof name === "string" })
    .first()
    .click();
/** Opens a page from the menu, by way of its group. */
export async function fromMenu(page, label) {
  const group = page.locator(".menu > div", { has: page.locator(`a[aria-label="${label}"]`) });
  await group.getByRole("button").click();
  await click(group, "link", label);
}
export const see = (scope, text) => scope.getByText(text).locator("visible=true").first().waitFor();
export const go = (page, place) => page.evaluate((hash) => (location.hash = hash), `#/${place}`);
export const settled = (page) =>
  page.waitForFunction(() => document.querySelector("h1") && !document.querySelector('[aria-busy="true"]'));
export const sample = (page) => click(page, "button", "Open the sample system");
export const upload = (page, name, text) =>
  page.locator("input[multiple]").setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
/** Drops files and folders of the disk on the drop zone, as a file manager does. Only Chromium's driver can. */
export async function drop(page, ...files) {
  const { x, y } = await page.locator(".drop").boundingBox();
  const driver = await page.context().newCDPSession(page);
  const data = { items: [], files, dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"])
    await driver.send("Input.dispatchDragEvent", { type, x: x + 30, y: y + 30, data });
}
export async function checkSaved(page, path) {
  await page.getByRole("button", { name: "Check the saved file" }).waitFor();
  await page.locator(".unsaved input").setInputFiles(path);
}
/** Firefox's driver tells of no download, so the file is taken as the page hands it over. */
async function handedOver(page, label) {
  await page.evaluate(() => {
    window.saved = new Promise((resolve) => (HTMLAnchorElement.prototype.click = () => resolve(window.blob)));
    URL.createObjectURL = (blob) => ((window.blob = blob), "blob:");
  });
  await click(page, "button", label);
  const address = await page.evaluate(async () => {
    const reader = new FileReader();
    reader.readAsDataURL(await window.saved);
    await new Promise((resolve) => (reader.onload = resolve));
    return reader.result;
  });
  writeFileSync(join(folder, "download"), Buffer.from(address.split(",")[1], "base64"));
  return join(folder, "download");
}
export async function download(page, label) {
  if (isFirefox) return handedOver(page, label);
  const [file] = await Promise.all([page.waitForEvent("download"), click(page, "button", label)]);
  return file.path();
}
export const pdfText = async (page) => String(execFileSync("pdftotext", [await download(page, "PDF"), "-"]));
