// The way back to the forum's tabs. Only the tab that a bookmarklet opened can reach that one, so pbp's tabs ask each other.

const ROLL_CALL_MS = 250;
const PATIENCE_MS = 2500;
const FILLING_MS = 15000; // a tab that is not in front has its timers slowed
const tabs = new BroadcastChannel("pbp-forum");
const me = crypto.randomUUID();
const fight = location.pathname === "/fight" ? new URLSearchParams(location.search).get("key") : null;

// `sent` is null while pbp has yet to ask which fight the page belongs to. It is then the next one shown in this tab.
export function rememberForum(origin, sent, firstRelease) {
  sessionStorage.setItem("forum", JSON.stringify({ origin, fight: sent, firstRelease, used: Date.now() }));
}

const kept = JSON.parse(sessionStorage.getItem("forum"));
if (kept && fight && !kept.fight) sessionStorage.setItem("forum", JSON.stringify(Object.assign(kept, { fight })));
const forum = () => (kept && window.opener && !window.opener.closed ? kept : null);

// Resolves to what `hear` makes of the first message that it does not pass over, or to nothing in time.
function awaitMessage(source, patience, hear) {
  return new Promise((resolve) => {
    const listen = (event) => {
      const heard = hear(event);
      if (heard) resolve(heard);
    };
    source.addEventListener("message", listen, { signal: AbortSignal.timeout(patience) });
    setTimeout(resolve, patience);
  });
}

async function toOpener(reply) {
  const from = forum();
  if (!from) return;
  window.opener.postMessage({ pbp: "reply", ...reply }, from.origin);
  const hear = (kind, patience) => awaitMessage(window, patience, ({ source, data }) => source === window.opener && data?.pbp === kind && data);
  const placed = hear("placed", FILLING_MS);
  const answer = (await Promise.race([placed, hear("filling", PATIENCE_MS)])) && (await placed);
  if (answer?.placed) window.opener.focus();
  return answer && { placed: Boolean(answer.placed), firstRelease: from.firstRelease };
}

tabs.addEventListener("message", async ({ data }) => {
  if (data.calling && forum()?.fight === data.calling) tabs.postMessage({ tab: me, has: kept.fight, used: kept.used });
  if (data.to === me) tabs.postMessage({ from: me, outcome: await toOpener(data.reply) });
});

// pbp's tabs whose forum tab sent this fight and is still open, the last used first.
export async function forumTabs() {
  const found = new Map(forum()?.fight === fight ? [[me, kept.used]] : []);
  tabs.postMessage({ calling: fight });
  await awaitMessage(tabs, ROLL_CALL_MS, ({ data }) => void (data.has === fight && found.set(data.tab, data.used)));
  return [...found.keys()].sort((one, other) => found.get(other) - found.get(one));
}

// Resolves to { placed, firstRelease }, or to nothing if no forum tab answers.
export async function handOver(reply) {
  let refusal;
  for (const tab of await forumTabs()) {
    if (tab !== me) tabs.postMessage({ to: tab, reply });
    const relayed = () => awaitMessage(tabs, FILLING_MS + PATIENCE_MS, ({ data }) => data.from === tab && data);
    const outcome = tab === me ? await toOpener(reply) : (await relayed())?.outcome;
    if (outcome?.placed) return outcome;
    refusal ??= outcome;
  }
  return refusal;
}
