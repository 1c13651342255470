// Runs on the forum's page, as one line: keep comments on lines of their own, and end every statement with ";".
// Bookmarks outlive releases, so receive.js and forum.js must always understand these messages.
function (home, key) {
  const PATIENCE_MS = 4000;
  window.pbpBookmarklet?.abort();
  const run = (window.pbpBookmarklet = new AbortController());
  const given = (window.pbpGiven ??= new Set());

  // The page as drawn, without the visitor's form tokens or unsent writing.
  const drawn = () => {
    const copy = document.documentElement.cloneNode(true);
    copy.querySelectorAll("input, textarea, [contenteditable=true], iframe, style, #pbp-note").forEach((element) => element.remove());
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

  const offerCopy = (why) => note(why + " Or copy this page, open pbp, and paste it there.", (box) => {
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

  const OPENS = "Combat audit:";
  const CLOSES = "End of combat audit (pbp)";
  const EARLIER = /^Combat audit:[^]*?^End of combat audit \(pbp\)(\s*^Ruling: .*)*\n?/gm;
  const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  const shown = (element) => element.getClientRects().length > 0;
  const within = (root, selector) => [root, root.shadowRoot].filter(Boolean)
    .flatMap((each) => [...each.querySelectorAll("*")])
    .flatMap((each) => (each.matches(selector) ? [each] : each.shadowRoot ? within(each.shadowRoot, selector) : []));

  // A box that is open under a comment comes after the post's own, and is the one meant.
  const openBox = () => document.querySelector(".form_post_quick_reply textarea, .quick-reply textarea") ?? [
    ...document.querySelectorAll(".commentarea > .usertext textarea, .commentarea .child > .usertext textarea"),
    ...[...document.querySelectorAll("shreddit-composer")].flatMap((each) => within(each, "textarea, [contenteditable=true]")),
  ].filter(shown).pop();

  // Today's Reddit draws its editor only when the "Join the conversation" box is clicked.
  const findBox = async () => {
    const closed = !openBox() && document.querySelector("comment-composer-host faceplate-textarea-input");
    if (closed) {
      const field = within(closed, "textarea")[0] ?? closed;
      field.focus();
      field.click();
      for (let tries = 0; tries < 2 && !openBox(); tries++) await pause(500);
    }
    return openBox();
  };

  // Only the rulings that pbp put under an earlier audit go with it. The moderator's own stay.
  const fillText = (box, text) => {
    let first = true;
    const replaced = box.value.replace(EARLIER, (earlier) => {
      const own = earlier.split(CLOSES)[1].split("\n").filter((line) => line && !given.has(line));
      const put = first ? text : "";
      first = false;
      return put + own.map((line) => line + "\n").join("");
    });
    box.value = first ? box.value + (box.value.trim() ? "\n\n" : "") + text : replaced;
    for (const name of ["input", "change"]) box.dispatchEvent(new Event(name, { bubbles: true, composed: true }));
    return true;
  };

  // A rich-text editor would show Markdown's marks, so it is given the reply as it is drawn, as if that were pasted.
  const fillRich = async (box, text, html) => {
    const blocks = () => [...box.children];
    const first = blocks().findIndex((each) => each.textContent.startsWith(OPENS));
    let last = blocks().findLastIndex((each) => each.textContent.trim() === CLOSES);
    const earlier = first >= 0 && last >= first;
    while (earlier && given.has(blocks()[last + 1]?.textContent)) last++;
    box.focus();
    const range = document.createRange();
    range.selectNodeContents(earlier ? blocks()[last] : box);
    if (earlier) range.setStart(blocks()[first], 0);
    else range.collapse(false);
    getSelection().removeAllRanges();
    getSelection().addRange(range);
    await pause(50);
    const rich = (!earlier && box.textContent.trim() ? "<p><br></p>" : "") + html;
    const paste = new ClipboardEvent("paste", { bubbles: true, cancelable: true, composed: true });
    const data = new DataTransfer();
    data.setData("text/html", rich);
    data.setData("text/plain", text);
    Object.defineProperty(paste, "clipboardData", { value: data });
    if (box.dispatchEvent(paste)) document.execCommand("insertHTML", false, rich);
    await pause(50);
    return box.textContent.includes(CLOSES);
  };

  const fill = async ({ text, html }) => {
    const box = await findBox();
    for (const line of text.split("\n").filter(Boolean)) given.add(line).add(line.replace(/\\(.)/g, "$1"));
    if (!box || !(box.matches("textarea") ? fillText(box, text) : html && (await fillRich(box, text, html)))) return false;
    box.scrollIntoView({ block: "center" });
    box.focus();
    note("The audit is in the box. Read it over, and post it when you are ready.");
    return true;
  };

  hideNote();
  if (location.origin.replace("//localhost:", "//127.0.0.1:") === home) {
    return note("This is pbp's own page. Open the fight's thread on the forum, and click the bookmarklet there.");
  }
  const page = window.open(home + "/receive", "pbp");
  if (!page) return offerCopy("Your browser blocked pbp's tab. Allow pop-ups for this site, and click again.");
  // If pbp is stopped, its tab shows the browser's error page, and would hide the advice.
  const timer = setInterval(() => {
    try {
      if (!page.closed && page.location.href === "about:blank") return;
    } catch {}
    clearInterval(timer);
    if (page.closed) return offerCopy("This tab has lost its link to pbp's. If you closed that one, click again.");
    page.close();
    window.focus();
    offerCopy("pbp did not answer. Start it if it is not running, and click the bookmarklet again.");
  }, PATIENCE_MS);
  run.signal.onabort = () => clearInterval(timer);
  window.addEventListener("message", async (event) => {
    if (event.source !== page || event.origin !== home) return;
    if (event.data.pbp === "ready") {
      clearInterval(timer);
      hideNote();
      page.postMessage({ pbp: "page", version: 2, key, path: location.pathname, html: drawn() }, home);
    } else if (event.data.pbp === "reply") {
      page.postMessage({ pbp: "filling" }, home);
      page.postMessage({ pbp: "placed", placed: await fill(event.data) }, home);
    }
  }, { signal: run.signal });
  page.focus();
}
