// The published page: its address names a turn, and an answer leaves it as text or as a mail.

/** @type {GameData} */
const game = JSON.parse(byId("game").textContent);
const mailAddress = game.answer && byId("mail").getAttribute("href");

/** @type {TurnHandler} */
const byMail = {
  verb: "send this line as your reply",
  onChange(text) {
    byId("mail").hidden = byId("copy").hidden = !text;
    byId("mail").setAttribute("href", mailAddress + encodeURIComponent(`${text}\r\n`));
    byId("copy").textContent = "Copy";
  },
  onChosen: () => byId("copy").focus({ preventScroll: true }),
};

// The last position has no number in its address, since a page that is made again goes on past it.
function writeAddress() {
  byId("no-such-turn").textContent = "";
  const ending = game.opening === game.last ? "" : "#end";
  const hash = viewer.now === game.last ? ending : `#${game.moments[viewer.now].id}`;
  try {
    history.replaceState(null, "", location.href.split("#")[0] + hash);
  } catch {
    // A mail program's preview may have no address to change.
  }
}

// `#12G` is a turn, `#12` the end of a round, and `#line2` the first turn of a side line.
function readAddress() {
  const wanted = location.hash.slice(1).toLowerCase();
  const ids = game.moments.map(({ id }) => id.toLowerCase());
  const found = [
    wanted === "" ? game.opening : -1,
    wanted === "end" ? game.last : -1,
    ids.indexOf(wanted),
    ids.findIndex((id) => id.startsWith(`${wanted}-`)),
    ids.map((id) => /^(\d+)[a-z]/.exec(id)?.[1]).lastIndexOf(wanted),
  ].find((index) => index >= 0);
  const [given, shown] = [location.hash.slice(0, 20), found ?? game.last];
  viewer.go(shown);
  byId("no-such-turn").textContent =
    found === undefined ? `This game has no turn ${given}; here is its last position.` : "";
}

document.documentElement.classList.remove("unscripted");
const viewer = new GameViewer(game, byMail, writeAddress);
if (game.answer) {
  const copy = () => byId("copy").hidden || copyText(field("reply"), byId("copy"));
  viewer.keys.c = byId("copy").onclick = copy;
  byId("reply").onclick = () => field("reply").select();
}
addEventListener("hashchange", readAddress);
viewer.draw(true);
readAddress();
