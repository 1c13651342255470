// Shows how far a fetch has got. When it is over, the page itself leads to the fight or says what went wrong.

const line = document.getElementById("progress");

async function look() {
  const state = await fetch(line.dataset.from).then((response) => (response.ok ? response.json() : { over: true }), () => null);
  if (state?.over) return location.replace(location.href);
  line.textContent = state?.words ?? "pbp is not answering. Start it again, and give the link once more.";
  setTimeout(look, 1000);
}

look();
