// The reply's tabs, and handing it to the forum's tab that the bookmarklet came from.
import { copy, toast } from "./page.js";

const PATIENCE_MS = 2000;

function select(tab) {
  for (const other of tab.parentElement.children) {
    other.ariaSelected = String(other === tab);
    other.tabIndex = other === tab ? 0 : -1;
    document.getElementById(other.getAttribute("aria-controls")).hidden = other !== tab;
  }
}

document.addEventListener("keydown", (event) => {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!step || !event.target.matches("[role=tab]")) return;
  const tabs = [...event.target.parentElement.children];
  const next = tabs.at((tabs.indexOf(event.target) + step) % tabs.length);
  select(next);
  next.focus();
});

document.addEventListener("reveal", (event) => {
  const panel = event.target.closest("[role=tabpanel]");
  if (panel) select(document.querySelector(`[aria-controls=${panel.id}]`));
});

// The site that sent this very fight, while its tab is still open.
function forumOrigin() {
  const forum = JSON.parse(sessionStorage.getItem("forum"));
  const sentThis = forum?.fight === new URLSearchParams(location.search).get("key");
  return sentThis && window.opener && !window.opener.closed ? forum.origin : null;
}

function offerQuickReply() {
  for (const button of document.querySelectorAll("[data-quick-reply]")) button.hidden = !forumOrigin();
}

function handOver(text, origin) {
  return new Promise((resolve) => {
    const hear = (event) => {
      if (event.source === window.opener && event.data?.pbp === "placed") resolve(event.data.placed);
    };
    window.addEventListener("message", hear, { signal: AbortSignal.timeout(PATIENCE_MS) });
    setTimeout(resolve, PATIENCE_MS, false);
    window.opener.postMessage({ pbp: "reply", text }, origin);
  });
}

async function putInQuickReply(box) {
  const origin = forumOrigin();
  if (origin && (await handOver(box.value, origin))) {
    toast("The reply is in the Quick Reply box, in the forum's tab. Post it when you are ready.");
    window.opener.focus();
  } else {
    await copy(box, "Could not reach a Quick Reply box, so the reply was copied. Paste it on the forum.");
  }
}

document.addEventListener("click", (event) => {
  const tab = event.target.closest("[role=tab]");
  if (tab) select(tab);
  const button = event.target.closest("[data-quick-reply]");
  if (button) putInQuickReply(document.getElementById(button.dataset.quickReply));
});

document.addEventListener("replayed", offerQuickReply);
offerQuickReply();
