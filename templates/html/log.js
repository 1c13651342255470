// Steps through the fight. The page is whole without this script.
(() => {
  const byId = (id) => document.getElementById(id);
  const posts = [...document.querySelectorAll(".post")];
  if (posts.length < 2) return;
  const [now, scrub, toggle, heading] = ["now", "scrub", "toggle", "standings"].map(byId);
  const ending = [...now.children];
  const opening = [...byId("opening").content.children];
  const endHeading = heading.textContent;
  let current = null; // the place of the post being shown, or null for the whole fight

  function standingsAfter(place) {
    const latest = new Map(opening.map((card) => [card.dataset.who, card]));
    for (const post of posts.slice(0, place + 1)) {
      for (const card of post.querySelectorAll(".standing")) latest.set(card.dataset.who, card);
    }
    return [...latest.values()];
  }

  function show(place) {
    const stepping = place !== null;
    current = stepping ? Math.min(Math.max(place, 0), posts.length - 1) : null;
    const at = current ?? posts.length - 1;
    const number = posts[at].dataset.number;
    const cards = at === posts.length - 1 ? ending : standingsAfter(at);
    for (const holder of [now, byId("glance")]) holder.replaceChildren(...cards.map((card) => card.cloneNode(true)));
    posts.forEach((post, index) => {
      post.classList.toggle("current", stepping && index === at);
      post.classList.toggle("ahead", index > at);
    });
    for (const veil of document.querySelectorAll(".unplayed")) veil.setAttribute("x", Number(number) + 1);
    document.body.classList.toggle("stepping", stepping);
    heading.textContent = stepping ? `After post ${number}` : endHeading;
    byId("place").value = stepping ? `Post ${number} of ${posts.at(-1).dataset.number}` : "";
    toggle.textContent = stepping ? "Show all" : "Step through the fight";
    scrub.value = at;
    if (stepping) posts[at].scrollIntoView({ block: "start" });
  }

  // Stepping starts from the post that the reader has scrolled to.
  const inView = () => Math.max(0, posts.findIndex((post) => post.getBoundingClientRect().bottom > 80));
  const step = (by) => show(current === null ? inView() : current + by);

  Object.assign(scrub, { min: 0, max: posts.length - 1 });
  scrub.addEventListener("input", () => show(Number(scrub.value)));
  byId("back").addEventListener("click", () => step(-1));
  byId("forward").addEventListener("click", () => step(1));
  toggle.addEventListener("click", () => show(current === null ? inView() : null));
  addEventListener("keydown", (event) => {
    if (event.key === "Escape") show(null);
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (by && event.target !== scrub && !(event.altKey || event.ctrlKey || event.metaKey || event.shiftKey)) step(by);
  });
  addEventListener("hashchange", () => {
    const place = posts.findIndex((post) => `#${post.id}` === location.hash);
    if (current !== null && place >= 0) show(place);
  });
  addEventListener("beforeprint", () => show(null));
  show(null);
  byId("stepper").hidden = false;
})();
