// The slider and the link reuse the pictures above them, so that each is stored once.
for (const section of document.querySelectorAll("section")) {
  const [old, fresh, link, slider] = [".old", ".new", "[download]", ".slider"].map((it) => section.querySelector(it));
  if (link) link.href = fresh.src;
  if (!slider) continue;
  const [range, top] = [slider.querySelector("input"), fresh.cloneNode()];
  const show = () => (top.style.clipPath = `inset(0 ${100 - range.value}% 0 0)`);
  slider.querySelector(".stack").append(old.cloneNode(), top);
  slider.querySelector("button").onclick = () => {
    range.value = range.value < 50 ? 100 : 0;
    show();
  };
  range.oninput = show;
  slider.hidden = false;
  show();
}
