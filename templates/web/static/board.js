// Your board: finding things in long lists, and small aids to its forms.

document.addEventListener("input", ({ target }) => {
  if (target.matches("[data-finds]")) find(target);
  else if (target.type === "checkbox") offerFirst(target.closest(".field"));
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.matches("[data-finds]")) event.preventDefault();
});

function find(box) {
  const words = box.value.toLowerCase().split(/\s+/).filter(Boolean);
  for (const item of box.closest("[data-finder]").querySelectorAll("[data-sought]")) {
    item.hidden = !words.every((word) => item.textContent.toLowerCase().includes(word));
    if (item.matches("details")) item.open = words.length > 0;
  }
}

// Which reading pbp prefers is asked only among those that are ticked, and only if there are several.
function offerFirst(field) {
  const select = field?.querySelector(".first select");
  if (!select) return;
  const ticked = [...field.querySelectorAll(".tick :checked")].map((box) => box.value);
  for (const option of select.options) option.hidden = option.disabled = !ticked.includes(option.value);
  if (!ticked.includes(select.value)) select.value = ticked[0] ?? "";
  select.parentElement.hidden = ticked.length < 2;
}

function prepare() {
  document.querySelectorAll(".field").forEach(offerFirst);
  const source = document.querySelector("[data-line]");
  if (!source) return;
  const lines = source.value.split("\n");
  const place = Number(source.dataset.line) - 1;
  const start = lines.slice(0, place).reduce((sum, line) => sum + line.length + 1, 0);
  source.focus();
  source.setSelectionRange(start, start + lines[place].length);
  source.scrollTop = (source.scrollHeight * (place - 3)) / lines.length;
}

document.addEventListener("replayed", prepare);
prepare();
