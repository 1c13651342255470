// The marked thread: a figure's working, and checking a draft as it is typed.
import { parse, send, showError } from "./page.js";

const PAUSE_MS = 350;

// While a figure's working is open, it stands in for the same finding at the foot of the post.
function showWorking(figure, shown) {
  const working = document.getElementById(figure.getAttribute("aria-controls"));
  figure.ariaExpanded = String(shown);
  working.hidden = !shown;
  for (const { dataset } of working.querySelectorAll("[data-finding]")) {
    figure.closest(".text").parentElement.querySelector(`.finding[data-finding="${dataset.finding}"]`).hidden = shown;
  }
  return working;
}

function closeWorking() {
  const open = document.querySelector(".figure[aria-expanded=true]");
  if (open) showWorking(open, false);
  return open;
}

document.addEventListener("click", (event) => {
  const figure = event.target.closest("button.figure");
  if (figure && closeWorking() !== figure) showWorking(figure, true).scrollIntoView({ block: "nearest" });
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") closeWorking()?.focus();
});

const draft = document.getElementById("draft-form");
const result = document.getElementById("draft-result");
let timer;
let checking = false;
let typedSince = false;

// One check at a time, so that a slow answer never lands on top of a newer one.
async function checkDraft() {
  typedSince = checking;
  if (checking) return;
  if (!draft.elements.text.value.trim()) return result.replaceChildren();
  checking = true;
  const answer = await send(draft.getAttribute("action"), new FormData(draft));
  checking = false;
  if (typedSince) return checkDraft();
  result.ariaBusy = null;
  showError(draft, answer.error ?? "");
  result.replaceChildren(...(answer.html ? parse(answer.html).getElementById("draft-result").children : []));
}

// A click on the bookmarklet reloads this tab, so the draft is kept for as long as the tab is open.
const shelf = `draft ${draft.getAttribute("action")}`;

function restoreDraft() {
  const [author, text] = JSON.parse(sessionStorage.getItem(shelf)) ?? [];
  if (text === undefined) return;
  draft.elements.author.value = author;
  draft.elements.author.selectedIndex = Math.max(draft.elements.author.selectedIndex, 0);
  draft.elements.text.value = text;
  checkDraft();
}

draft.addEventListener("input", () => {
  sessionStorage.setItem(shelf, JSON.stringify([draft.elements.author.value, draft.elements.text.value]));
  result.ariaBusy = "true"; // what it shows is about the words as they were
  clearTimeout(timer);
  timer = setTimeout(checkDraft, PAUSE_MS);
});
draft.addEventListener("submit", (event) => {
  event.preventDefault();
  checkDraft();
});
document.addEventListener("replayed", restoreDraft);
restoreDraft();
