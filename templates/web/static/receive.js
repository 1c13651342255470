// Takes a page from the bookmarklet. The browser, and not the sender, says which site it came from.
import { rememberForum } from "./forum.js";
import { send } from "./page.js";

const PATIENCE_MS = 4000;
const OWN_PAGE = "The bookmarklet was clicked on pbp's own page. Open the fight's thread on the forum, and click it there.";
const form = document.getElementById("hand-over");

// With a reason, pasting the same page would not help.
function fallBack(why) {
  document.getElementById("waiting").hidden = true;
  document.getElementById("fallback").hidden = false;
  if (!why) return;
  document.getElementById("why").textContent = why;
  form.hidden = true;
  const back = document.getElementById("back");
  back.hidden = false;
  const leave = history.length > 1 ? ["Show the screen before", () => history.back()] : ["Close this tab", () => window.close()];
  [back.firstChild.textContent, back.firstChild.onclick] = leave;
}

const timer = setTimeout(fallBack, window.opener ? PATIENCE_MS : 0);

// The first release's bookmarklet does not look at where it is clicked.
if (document.referrer.startsWith(`${location.origin}/`)) fallBack(OWN_PAGE);
else window.opener?.postMessage({ pbp: "ready" }, "*"); // this says nothing but "ready", so any site may hear it

window.addEventListener("message", async function receive(event) {
  if (!window.opener || event.source !== window.opener || event.data?.pbp !== "page") return;
  window.removeEventListener("message", receive);
  clearTimeout(timer);
  const data = new FormData(form);
  data.set("key", String(event.data.key));
  data.set("site", event.origin);
  data.set("path", String(event.data.path ?? ""));
  data.set("page", new Blob([String(event.data.html)]), "the page");
  const answer = await send(location.pathname, data);
  if (answer.error) return fallBack(answer.error);
  rememberForum(event.origin, new URL(answer.go, location.href).searchParams.get("key"), !event.data.version);
  location.replace(answer.go);
});
