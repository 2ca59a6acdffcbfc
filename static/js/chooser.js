// Inline in the page: picks this phone's language and loads that one's first script. BOOTS has each by tag.
// On a return it also gives the engine a head start.
import { compileKept } from "./kept.js";

{
  const root = document.documentElement;
  const asked = [new URLSearchParams(location.search).get("language")];
  let isReturn = false;
  try {
    isReturn = Boolean(navigator.serviceWorker?.controller);
    asked.push(localStorage.getItem("highestdie:setting:language"));
  } catch {
    // With storage blocked, the address or the browser says.
  }
  if (isReturn) {
    compileKept(ENGINE.wasm);
    document.head.append(Object.assign(document.createElement("link"), { rel: "preload", as: "fetch", crossOrigin: "", href: ENGINE.data }));
  }
  asked.push(...navigator.languages.flatMap((tag) => [tag, tag.split("-")[0]]), "en");
  // With no signal, one that this phone has beats one that it would rather have.
  const tags = [...new Set([...asked, ...Object.keys(BOOTS)])].filter((tag) => Object.hasOwn(BOOTS, tag));
  const boot = ([tag, ...others]) => {
    root.lang = tag;
    // The page comes as Home in English. Nobody else should see that, nor wait for it on their return.
    root.classList.toggle("held-back", tag !== "en" || isReturn);
    const script = Object.assign(document.createElement("script"), { type: "module", src: BOOTS[tag] });
    script.onerror = () => (others.length && isReturn ? boot(others) : root.classList.remove("held-back"));
    document.head.append(script);
  };
  boot(tags);
}
