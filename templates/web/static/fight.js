// The marked thread: a figure's working, retyping a line, and checking a draft as it is typed.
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

document.addEventListener("change", (event) => {
  const choice = event.target;
  if (choice.matches("select[name=line]")) choice.form.elements.text.value = choice.selectedOptions[0].dataset.text;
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

draft?.addEventListener("input", () => {
  result.ariaBusy = "true"; // what it shows is about the words as they were
  clearTimeout(timer);
  timer = setTimeout(checkDraft, PAUSE_MS);
});
draft?.addEventListener("submit", (event) => {
  event.preventDefault();
  checkDraft();
});
if (draft) document.addEventListener("replayed", checkDraft);
