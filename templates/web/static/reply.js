// The reply's panel: its tabs, where it starts, and handing it to the clipboard or the forum.
import { forumTabs, handOver } from "./forum.js";
import { copy, parse, send, toast } from "./page.js";

const PAUSE_MS = 250;
const NEW_BOOKMARKLET = "For a bookmarklet that does, drag it again from pbp's first page.";

function select(tab) {
  for (const other of tab.parentElement.children) {
    other.ariaSelected = String(other === tab);
    other.tabIndex = other === tab ? 0 : -1;
    document.getElementById(other.getAttribute("aria-controls")).hidden = other !== tab;
  }
}

document.addEventListener("keydown", (event) => {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!step || !event.target.matches("#reply [role=tab]")) return;
  const tabs = [...event.target.parentElement.children];
  const next = tabs.at((tabs.indexOf(event.target) + step) % tabs.length);
  select(next);
  next.focus();
});

document.addEventListener("reveal", (event) => {
  const panel = event.target.closest("#reply [role=tabpanel]");
  if (panel) select(document.querySelector(`[aria-controls=${panel.id}]`));
});

// The address keeps the choices, so that a ruling or a reload shows the same reply.
function choose(name, value) {
  const address = new URL(location.href);
  if (value) address.searchParams.set(name, value);
  else address.searchParams.delete(name);
  history.replaceState(null, "", address);
}

let timer;
let stale = false;
let showing = Promise.resolve();

// Resolves to whether the panel shows the reply that was last asked for. Nothing else on the page is touched.
function show() {
  clearTimeout(timer);
  showing = showing.then(async () => {
    if (!stale) return true;
    stale = false;
    const response = await fetch(location.href).catch(() => null);
    if (!response?.ok) {
      stale = true;
      return void toast("pbp is not answering, so the reply is as it was. Start it again, then try once more.");
    }
    const open = document.querySelector("#reply [aria-selected=true]").getAttribute("aria-controls");
    const focused = document.activeElement.id;
    document.getElementById("reply-shown").replaceWith(parse(await response.text()).getElementById("reply-shown"));
    select(document.querySelector(`#reply [aria-controls=${open}]`) ?? document.querySelector("#reply [role=tab]"));
    if (focused === "length") document.getElementById(focused).focus();
    offerForum();
    return true;
  });
  return showing;
}

document.addEventListener("input", (event) => {
  if (event.target.id !== "since") return;
  choose("since", event.target.value);
  stale = true;
  clearTimeout(timer);
  timer = setTimeout(show, PAUSE_MS);
});

document.addEventListener("submit", (event) => {
  if (event.target.matches("[data-from-the-start]")) choose("since", "");
  if (event.target.id !== "start") return;
  event.preventDefault();
  show();
});

let reachable = false;
async function offerForum() {
  const offer = () => document.querySelectorAll("[data-box]").forEach((button) => (button.hidden = !reachable));
  offer();
  reachable = (await forumTabs()).length > 0;
  offer();
}

async function put(box, where) {
  const outcome = await handOver({ text: box.value, html: document.getElementById(`preview-${box.id}`)?.innerHTML });
  if (outcome?.placed) {
    const next = box.nextElementSibling ? "Post it, then click the bookmarklet again for the rest." : "Post it when you are ready.";
    const appended = outcome.firstRelease ? ` Any earlier audit there was not replaced. ${NEW_BOOKMARKLET}` : "";
    return toast(`The reply is in ${where}, in the forum's tab. ${next}${appended}`);
  }
  let why = `Could not reach ${where}, so the reply was copied. Paste it on the forum.`;
  if (!outcome) why = "The forum's tab has moved on, so the reply was copied. Paste it there, or click the bookmarklet again.";
  else if (outcome.firstRelease && box.id.startsWith("Markdown")) why += ` This bookmarklet cannot fill that box. ${NEW_BOOKMARKLET}`;
  await copy(box, why);
}

async function hand({ hand: id, box: where, copied }) {
  if (!(await show())) return;
  const box = document.getElementById(id);
  if (!box) return toast("The reply has changed, and no longer has that part.");
  const { noting, token } = document.getElementById("reply-shown").dataset;
  const data = new FormData();
  data.set("token", token);
  data.set("covered", box.parentElement.dataset.covered);
  send(noting, data); // if this fails, the reply is still known by its words once it is in the thread
  await (where ? put(box, where) : copy(box, copied));
}

document.addEventListener("click", (event) => {
  const tab = event.target.closest("#reply [role=tab]");
  if (tab) select(tab);
  const button = event.target.closest("[data-hand]");
  if (button) hand(button.dataset);
  if (event.target.id === "length") {
    event.preventDefault();
    choose("full", new URL(event.target.href).searchParams.get("full"));
    stale = true;
    show();
  }
});

document.addEventListener("replayed", offerForum);
window.addEventListener("focus", offerForum);
offerForum();
