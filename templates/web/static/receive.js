// Takes a page from the bookmarklet. The browser, and not the sender, says which site it came from.
import { send } from "./page.js";

const PATIENCE_MS = 4000;

function fallBack(why) {
  document.getElementById("waiting").hidden = true;
  document.getElementById("fallback").hidden = false;
  if (why) document.getElementById("why").textContent = why;
}

const timer = setTimeout(fallBack, window.opener ? PATIENCE_MS : 0);

window.addEventListener("message", async function receive(event) {
  if (!window.opener || event.source !== window.opener || event.data?.pbp !== "page") return;
  window.removeEventListener("message", receive);
  clearTimeout(timer);
  const data = new FormData(document.getElementById("hand-over"));
  data.set("key", String(event.data.key));
  data.set("site", event.origin);
  data.set("path", String(event.data.path ?? ""));
  data.set("page", new Blob([String(event.data.html)]), "the page");
  const answer = await send(location.pathname, data);
  if (answer.error) return fallBack(answer.error);
  const fight = new URL(answer.go, location.href).searchParams.get("key");
  sessionStorage.setItem("forum", JSON.stringify({ origin: event.origin, fight }));
  location.replace(answer.go);
});

// This says nothing but "ready", so any site may hear it.
window.opener?.postMessage({ pbp: "ready" }, "*");
