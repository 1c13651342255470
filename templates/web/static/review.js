// Reviewing a fight: keys for its questions, the dialog, and the form that corrects a move.
import { parse, toast } from "./page.js";

const dialog = document.getElementById("dialog");
const points = () => [...document.querySelectorAll(".point:not(#given:not([open]) *)")];
let place = 0; // of the marked point. An answered one goes, so the next takes its place.
let inReview = false; // the last ruling was made from the list, and not from under a post
let opener;
let unfolded = [];

function mark(index, focus) {
  const all = points();
  place = Math.max(Math.min(index, all.length - 1), 0);
  all.forEach((point, at) => point.classList.toggle("current", at === place));
  const fold = all[place]?.closest("details");
  if (fold && focus) fold.open = true;
  if (focus) (all[place] ?? document.getElementById("verdict")).focus();
}

document.addEventListener("focusin", (event) => {
  const point = event.target.closest(".point");
  if (point) mark(points().indexOf(point));
});

document.addEventListener("keydown", (event) => {
  const typing = event.target.closest("input, select, textarea");
  if (!dialog || dialog.open || typing || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key.toLowerCase();
  if (key === "j" || key === "k") return mark(place + (key === "j" ? 1 : -1), true);
  const scope = key === "u" ? document.getElementById("verdict") : points()[place];
  const control = scope?.querySelector(`[aria-keyshortcuts="${CSS.escape(key)}"]`);
  if (!control || document.querySelector("#verdict [aria-busy=true]")) return;
  event.preventDefault();
  // A key never answers a question that is out of sight.
  const { top, bottom } = scope.getBoundingClientRect();
  if (key !== "u" && (bottom < 0 || top > innerHeight || scope.closest("details:not([open])"))) mark(place, true);
  else control.click();
});

document.addEventListener("submit", (event) => {
  unfolded = [...document.querySelectorAll("#verdict details[id][open]")].map((fold) => fold.id);
  inReview = Boolean((dialog?.contains(event.target) ? opener : event.target)?.closest("#verdict"));
});

document.addEventListener("replayed", () => {
  if (!dialog) return document.querySelector("[data-close]").click();
  const post = dialog.open && opener.closest(".post")?.id;
  dialog.close();
  for (const id of unfolded) document.getElementById(id)?.setAttribute("open", "");
  mark(place, inReview);
  if (post) document.getElementById(post)?.focus({ preventScroll: true });
});

async function open(link) {
  const response = await fetch(link.href).catch(() => null);
  const content = response?.ok && parse(await response.text()).getElementById("dialog-content");
  if (!content) return toast("pbp could not open that. Check that it is running, and reload the page.");
  if (!dialog.open) opener = link;
  dialog.replaceChildren(content);
  showKind();
  if (!dialog.open) dialog.showModal();
  dialog.querySelector("[autofocus]")?.focus();
}

// Only the fields and the roles of the chosen kind of move are offered.
function showKind() {
  const form = document.querySelector("form.move");
  if (!form) return;
  const { roles, fields } = form.elements.kind.selectedOptions[0].dataset;
  const offered = roles.split(" ").filter(Boolean);
  for (const part of form.querySelectorAll("[data-field]")) part.hidden = !fields.split(" ").includes(part.dataset.field);
  for (const part of form.querySelectorAll("[data-role]")) part.hidden = !offered.includes(part.dataset.role);
  for (const part of form.querySelectorAll(".brushes, .extras")) part.hidden = !offered.length;
  for (const list of form.querySelectorAll("[name=brush], [name=extra-role]")) {
    const choice = list.type === "radio" ? form.elements.brush : list;
    if (!offered.includes(choice.value)) choice.value = offered[0] ?? "";
  }
  for (const number of form.querySelectorAll(".number")) {
    const role = number.nextElementSibling.value;
    const label = offered.includes(role) ? form.querySelector(`label[data-role="${role}"]`).textContent : "";
    number.querySelector("small").textContent = label;
    number.ariaPressed = String(Boolean(label));
    number.disabled = !offered.length;
  }
}

document.addEventListener("change", (event) => event.target.matches("form.move [name=kind]") && showKind());

document.addEventListener("click", (event) => {
  const number = event.target.closest(".number");
  if (number) {
    const [role, brush] = [number.nextElementSibling, number.form.elements.brush.value];
    role.value = role.value === brush ? "" : brush;
    return showKind();
  }
  const link = dialog && event.target.closest("[data-dialog], [data-close]");
  if (!link) return;
  event.preventDefault();
  if (link.matches("[data-close]")) dialog.close();
  else open(link);
});

mark(0);
showKind();
