// What every page shares: sending forms without leaving them, copying, and dropping files.

const NOT_RUNNING = "pbp is not answering. Start it again, then try once more. What you typed is still here.";
let toastTimer;

export function toast(words) {
  const element = document.querySelector(".toast");
  element.textContent = words;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (element.textContent = ""), 5000);
}

function clearErrors(form) {
  form.querySelector("[role=alert]:not(.field-error)")?.replaceChildren();
  for (const note of form.querySelectorAll(".field-error")) note.remove();
  for (const control of form.querySelectorAll("[aria-invalid]")) control.ariaInvalid = null;
}

function showBeside(control, words) {
  const note = Object.assign(document.createElement("p"), { className: "field-error", textContent: words });
  note.setAttribute("role", "alert");
  (control.closest(".field") ?? control.closest("label") ?? control.parentElement).append(note);
  for (let holder = control; (holder = holder.parentElement); ) {
    if (holder.matches("details")) holder.open = true;
    if (holder.matches("[data-sought]")) holder.hidden = false;
  }
  control.ariaInvalid = "true";
  control.focus();
}

export function showError(form, words, field) {
  const control = field && form.querySelector(`[name="${CSS.escape(field)}"]:not([type=hidden])`);
  if (control) return showBeside(control, words);
  let banner = form.querySelector("[role=alert]");
  if (!banner) {
    banner = form.appendChild(Object.assign(document.createElement("p"), { className: "banner wrong" }));
    banner.setAttribute("role", "alert");
  }
  banner.textContent = words;
  if (words) banner.scrollIntoView({ block: "nearest" });
}

// Resolves to the server's answer: { go, said }, { html } or { error, field }.
export async function send(address, data) {
  const megabytes = Number(document.body.dataset.limit);
  const size = [...data.values()].reduce((sum, value) => sum + new Blob([value]).size, 0);
  if (size > megabytes * 1024 * 1024) return { error: document.body.dataset.tooLarge };
  try {
    const response = await fetch(address, { method: "POST", body: data, headers: { Accept: "application/json" } });
    return await response.json().catch(() => ({ error: `pbp refused that (error ${response.status}).` }));
  } catch {
    return { error: NOT_RUNNING };
  }
}

export function parse(html) {
  return new DOMParser().parseFromString(html, "text/html");
}

// Swap in the parts of the page that a ruling changes, so the scroll position and a draft stay as they are.
async function replay(form, said) {
  const focus = form.closest(".post")?.id ?? "main";
  const response = await fetch(location.href).catch(() => null);
  if (!response?.ok) return location.reload();
  const fresh = parse(await response.text());
  for (const part of document.querySelectorAll("[data-replayed]")) part.replaceWith(fresh.getElementById(part.id));
  document.getElementById(focus)?.focus({ preventScroll: true });
  document.dispatchEvent(new Event("replayed"));
  toast(said ?? form.dataset.replay);
}

function isThisPage(address) {
  const target = new URL(address, location.href);
  return target.pathname + target.search === location.pathname + location.search;
}

function go(address, said) {
  const reloads = isThisPage(address) && address.includes("#");
  if (said) sessionStorage.setItem("said", said);
  location.assign(address);
  if (reloads) location.reload();
}

if (sessionStorage.getItem("said")) toast(sessionStorage.getItem("said"));
sessionStorage.removeItem("said");

// Saving a form that is marked data-keep draws the page afresh, but for what is typed in its other forms.
const typedIn = new Set();
document.addEventListener("input", ({ target }) => target.name && target.form && typedIn.add(target.form));
addEventListener("beforeunload", (event) => {
  if ([...typedIn].some((form) => form.isConnected && form.matches("[data-keep]"))) event.preventDefault();
});

async function redraw(saved, said) {
  const response = await fetch(location.href).catch(() => null);
  typedIn.delete(saved);
  if (!response?.ok) return go(location.href, said);
  const fresh = parse(await response.text()).querySelector("main");
  const twin = (element) => (element.id ? fresh.querySelector(`#${CSS.escape(element.id)}`) : null);
  const [main, scrolled] = [document.querySelector("main"), scrollY];
  for (const fold of main.querySelectorAll("details[open]")) twin(fold)?.setAttribute("open", "");
  const forms = [...main.querySelectorAll("form")].map((form) => [form, twin(form)]);
  for (const [form, blank] of forms.filter(([form]) => typedIn.has(form))) {
    const place = blank ?? fresh.querySelector(`form[action="${CSS.escape(form.getAttribute("action"))}"]`);
    place?.closest("details")?.setAttribute("open", "");
    if (place && (blank || !form.id)) place.replaceWith(form);
    else fresh.append(form);
  }
  main.replaceWith(fresh);
  (twin(saved)?.querySelector(".button") ?? fresh).focus({ preventScroll: true });
  scrollTo(scrollX, scrolled);
  document.dispatchEvent(new Event("replayed"));
  toast(said);
}

// What is typed in a form marked data-first is saved before any other form is sent, which may depend on it.
async function saveFirst(sent) {
  const form = [...typedIn].find((each) => each !== sent && each.isConnected && each.matches("[data-first]"));
  if (!form) return true;
  clearErrors(form);
  const { error, field } = await send(form.getAttribute("action"), new FormData(form));
  if (error) showError(form, error, field);
  else typedIn.delete(form);
  return !error;
}

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
  event.preventDefault();
  const question = event.submitter?.dataset.confirm ?? form.dataset.confirm;
  if (form.ariaBusy === "true" || (question && !confirm(question))) return;
  form.ariaBusy = "true";
  clearErrors(form);
  if (!(await saveFirst(form))) return void (form.ariaBusy = null);
  const answer = await send(form.getAttribute("action"), new FormData(form, event.submitter));
  if (answer.error) showError(form, answer.error, answer.field);
  else if (answer.html) document.querySelector("main").replaceWith(parse(answer.html).querySelector("main"));
  else if (form.dataset.replay) await replay(form, answer.said);
  else if (form.matches("[data-keep]") && isThisPage(answer.go)) await redraw(form, answer.said);
  else {
    typedIn.delete(form);
    go(answer.go, answer.said);
  }
  form.ariaBusy = null;
});

export async function copy(box, done) {
  try {
    await navigator.clipboard.writeText(box.value);
    toast(done);
  } catch {
    box.dispatchEvent(new Event("reveal", { bubbles: true }));
    box.focus();
    box.select();
    toast("The browser would not copy it. It is selected: press Ctrl+C, or ⌘C on a Mac.");
  }
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-copy]");
  if (button) copy(document.getElementById(button.dataset.copy), button.dataset.copied);
  if (event.target.closest(".bookmarklet")) {
    event.preventDefault();
    toast("Drag this button to your bookmarks bar, then click it there while you are on a thread.");
  }
});

// Files may be dropped anywhere on a page that takes them. Each drop adds to the ones before.
const firstPicker = () => document.querySelector(".drop input");
document.addEventListener("change", ({ target }) => {
  if (target.matches(".drop input")) target.closest(".drop").querySelector("button").hidden = !target.files.length;
}, { capture: true });
document.addEventListener("click", ({ target }) => {
  if (!target.matches(".drop button")) return;
  const picker = target.closest(".drop").querySelector("input");
  picker.value = "";
  target.hidden = true;
  picker.focus();
});
const holdsFiles = (event) => firstPicker() && event.dataTransfer.types.includes("Files");
document.addEventListener("dragover", (event) => {
  if (!holdsFiles(event)) return;
  event.preventDefault();
  document.body.classList.add("dragging");
});
document.addEventListener("dragleave", () => document.body.classList.remove("dragging"));
document.addEventListener("drop", (event) => {
  if (!holdsFiles(event)) return;
  event.preventDefault();
  document.body.classList.remove("dragging");
  const picker = event.target.closest?.(".drop")?.querySelector("input") ?? firstPicker();
  const dropped = [...event.dataTransfer.items].filter((item) => item.kind === "file");
  const files = dropped.filter((item) => !item.webkitGetAsEntry()?.isDirectory).map((item) => item.getAsFile());
  const all = new DataTransfer();
  for (const file of [...picker.files, ...files]) all.items.add(file);
  picker.files = all.files;
  for (const kind of ["input", "change"]) picker.dispatchEvent(new Event(kind, { bubbles: true }));
  picker.scrollIntoView({ block: "nearest" });
  const ready = `${all.files.length} ${all.files.length === 1 ? "file is" : "files are"} ready.`;
  toast(files.length < dropped.length ? `Folders were left out: drop the pages themselves. ${ready}` : ready);
});
