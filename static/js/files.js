// Files that leave the page: downloads, and a keepsake as a picture.
const TYPES = { json: "application/json", csv: "text/csv", md: "text/markdown", png: "image/png" };
const named = (name, content) => new File([content], name, { type: TYPES[name.split(".").pop()] });

export function download(name, content) {
  const href = URL.createObjectURL(named(name, content));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

const dataUrl = (blob) =>
  new Promise((done) => Object.assign(new FileReader(), { onload: ({ target }) => done(target.result) }).readAsDataURL(blob));

// An SVG drawn as an image has nothing of the page, so its styles, icons and font go in with it.
async function standalone(svg) {
  const copy = svg.cloneNode(true), copies = copy.querySelectorAll("*");
  svg.querySelectorAll("*").forEach((each, at) => {
    const style = getComputedStyle(each);
    for (const name of ["fill", "stroke", "stroke-width", "stroke-linecap", "stroke-linejoin", "opacity", "text-anchor", "font-family", "font-size", "font-weight", "font-style"]) {
      copies[at].style.setProperty(name, style.getPropertyValue(name));
    }
    if (each.matches("use")) copy.append(document.querySelector(each.getAttribute("href")).cloneNode(true));
  });
  const sheet = document.styleSheets[0];
  const faces = [...sheet.cssRules].filter((rule) => rule instanceof CSSFontFaceRule).map(async ({ cssText }) => {
    const [whole, path] = cssText.match(/url\("?(.+?)"?\)/);
    return cssText.replace(whole, `url(${await dataUrl(await (await fetch(new URL(path, sheet.href))).blob())})`);
  });
  const text = new XMLSerializer().serializeToString(copy);
  return dataUrl(new Blob([text.replace(">", `><style>${(await Promise.all(faces)).join("")}</style>`)], { type: "image/svg+xml" }));
}

export async function sharePicture(name) {
  const image = Object.assign(new Image(), { src: await standalone(document.querySelector(".keepsake")) });
  await image.decode();
  const canvas = Object.assign(document.createElement("canvas"), { width: 1200, height: 1800 });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  const picture = await new Promise((done) => canvas.toBlob(done));
  const content = { files: [named(name, picture)] };
  return navigator.canShare?.(content) ? navigator.share(content) : download(name, picture);
}
