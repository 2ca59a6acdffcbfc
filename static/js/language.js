// This phone's language. The build writes in LANGUAGE: its tag, its words, its first screen and its files.
const root = document.documentElement;
const locale = navigator.languages.find((tag) => tag.split("-")[0] === LANGUAGE.tag) ?? LANGUAGE.tag;
const clock = { hour: "numeric", minute: "2-digit" };
const STYLES = {
  day: { day: "numeric", month: "long", year: "numeric" },
  dated: { day: "numeric", month: "short", year: "numeric", ...clock },
  recent: { day: "numeric", month: "short", ...clock },
};
const formats = {};

export const tr = (message, values = {}) => (LANGUAGE.words[message] ?? message).replace(/\{(\w+)\}/g, (_, name) => values[name]);
export const wordedTime = (moment, style) => (formats[style] ??= new Intl.DateTimeFormat(locale, STYLES[style])).format(moment);
export const inARow = (json) => (formats.list ??= new Intl.ListFormat(locale, { type: "unit" })).format(JSON.parse(json));

// The new language is fetched first, so that with no signal the phone keeps the one that it has.
async function change({ target }) {
  if (target.id !== "language") return;
  const tag = target.value;
  const arrived = await Promise.all(SITE.languages[tag].files.map((path) => fetch(path).then((response) => response.ok && response.blob(), () => false)));
  if (!arrived.every(Boolean)) {
    target.value = LANGUAGE.tag;
    document.getElementById("no-language")?.remove();
    const alert = Object.assign(document.createElement("p"), { id: "no-language", className: "alert", textContent: tr("That language hasn't arrived. Check your signal, then try again.") });
    alert.setAttribute("role", "alert");
    return target.closest("label").after(alert);
  }
  const address = new URL(location.href);
  address.searchParams.delete("language");
  try {
    localStorage.setItem("highestdie:setting:language", tag);
  } catch {
    address.searchParams.set("language", tag);
  }
  history.replaceState(history.state, "", address);
  location.reload();
}

// A script that is added to the page doesn't wait for the rest of it.
if (document.readyState === "loading") await new Promise((done) => document.addEventListener("readystatechange", done, { once: true }));
if (LANGUAGE.body) document.getElementById("page").innerHTML = LANGUAGE.body;
document.body.insertAdjacentHTML("beforeend", LANGUAGE.templates);
root.dir = LANGUAGE.direction;
root.classList.remove("held-back");
addEventListener("change", change);
