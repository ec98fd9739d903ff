// Every frame is already in the page. The sliders only choose which one shows.
for (const panel of document.querySelectorAll(".sliders")) {
  const figure = panel.closest("figure");
  const frames = [...figure.querySelectorAll("[data-note]")];
  const inputs = [...panel.querySelectorAll("input")];
  const show = () => {
    let chosen = 0;
    for (const input of inputs) {
      const stops = JSON.parse(input.dataset.stops);
      chosen = chosen * stops.length + input.valueAsNumber;
      input.setAttribute("aria-valuetext", stops[input.valueAsNumber]);
      input.nextElementSibling.textContent = stops[input.valueAsNumber];
    }
    for (const frame of frames) frame.setAttribute("display", frame === frames[chosen] ? "inline" : "none");
    figure.querySelector(".shown").textContent = frames[chosen].dataset.note;
  };
  panel.addEventListener("input", show);
  // Browsers restore the sliders' places when a page is reloaded.
  window.addEventListener("pageshow", show);
  panel.hidden = false;
}
