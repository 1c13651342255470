// Runs on the forum's page, as one line: keep comments on lines of their own, and end every statement with ";".
// Bookmarks outlive releases, so receive.js and reply.js must always understand these messages.
function (home, key) {
  const PATIENCE_MS = 4000;
  window.pbpBookmarklet?.abort();
  const run = (window.pbpBookmarklet = new AbortController());

  // The page as drawn, without the visitor's form tokens or unsent writing.
  const drawn = () => {
    const copy = document.documentElement.cloneNode(true);
    copy.querySelectorAll("input, textarea, iframe, style, #pbp-note").forEach((element) => element.remove());
    return "<!DOCTYPE html>" + copy.outerHTML.replace(/(csrf_token['"]\s*[,:]\s*['"])[^'"]*/g, "$1");
  };

  const add = (parent, tag, text, style) => {
    const element = parent.appendChild(document.createElement(tag));
    element.textContent = text;
    element.style.cssText = "all:revert;font:15px/1.45 system-ui,sans-serif;" + style;
    return element;
  };
  const BUTTON = "display:inline-block;margin:10px 8px 0 0;padding:7px 12px;border:1px solid #24585c;" +
    "border-radius:7px;background:#fff;color:#24585c;text-decoration:none;cursor:pointer;";
  const hideNote = () => document.getElementById("pbp-note")?.remove();
  const note = (text, addButtons) => {
    hideNote();
    const box = add(document.body, "div", "", "position:fixed;z-index:2147483647;top:16px;right:16px;" +
      "max-width:min(380px,80vw);padding:16px;border-radius:12px;background:#fffdf9;color:#23272a;" +
      "text-align:left;box-shadow:0 6px 30px #0006;");
    box.id = "pbp-note";
    box.setAttribute("role", "status");
    add(box, "div", text, "");
    addButtons?.(box);
    add(box, "button", "Close", BUTTON).onclick = hideNote;
  };

  const offerCopy = () => note("pbp did not answer. Start it if it is not running, and try again. " +
    "Or copy this page, open pbp, and paste it there.", (box) => {
    const button = add(box, "button", "Copy this page", BUTTON);
    button.onclick = () => {
      document.addEventListener("copy", (event) => {
        event.clipboardData.setData("text/plain", drawn());
        event.preventDefault();
        event.stopImmediatePropagation();
      }, { once: true, capture: true });
      button.textContent = document.execCommand("copy") ? "Copied" : "Could not copy: save the page instead";
    };
    Object.assign(add(box, "a", "Open pbp", BUTTON), { href: home + "/", target: "_blank", rel: "noopener" });
    button.focus();
  });

  const fillQuickReply = (text) => {
    const box = document.querySelector(".form_post_quick_reply textarea, .quick-reply textarea");
    if (!box) return false;
    if (!box.value.includes(text)) box.value += (box.value.trim() ? "\n\n" : "") + text;
    for (const name of ["input", "change"]) box.dispatchEvent(new Event(name, { bubbles: true }));
    box.scrollIntoView({ block: "center" });
    box.focus();
    note("The audit is in the Quick Reply box. Read it over, and post it when you are ready.");
    return true;
  };

  hideNote();
  const page = window.open(home + "/receive", "pbp");
  if (!page) return offerCopy();
  const timer = setTimeout(offerCopy, PATIENCE_MS);
  run.signal.onabort = () => clearTimeout(timer);
  window.addEventListener("message", (event) => {
    if (event.source !== page || event.origin !== home) return;
    if (event.data.pbp === "ready") {
      clearTimeout(timer);
      hideNote();
      page.postMessage({ pbp: "page", key, path: location.pathname, html: drawn() }, home);
    } else if (event.data.pbp === "reply") {
      page.postMessage({ pbp: "placed", placed: fillQuickReply(event.data.text) }, home);
    }
  }, { signal: run.signal });
  page.focus();
}
