// Filters the findings, and opens folds for links and for print. The page is whole without it.
"use strict";

const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const form = document.getElementById("filter");

function filter() {
  const level = form.elements.level.value, rule = form.elements.rule.value;
  const file = form.elements.file.value.trim().toLowerCase();
  const total = all("article").length;
  let shown = 0;
  for (const group of all(".findings")) {
    const isWanted = (!level || group.dataset.level === level) && (!rule || group.dataset.rule === rule);
    let matches = 0;
    for (const finding of all("article", group)) {
      const isMatch = isWanted && finding.dataset.file.toLowerCase().includes(file);
      finding.classList.toggle("filtered", !isMatch);
      matches += isMatch;
    }
    group.classList.toggle("filtered", !matches);
    group.open = Boolean(level || rule || file);
    for (const rest of all(".rest", group)) {
      rest.open = Boolean(rule || file);
      rest.firstElementChild.classList.toggle("filtered", rest.open);
    }
    shown += matches;
  }
  form.querySelector("output").textContent = `Showing ${shown.toLocaleString("en")} of ${total.toLocaleString("en")}`;
}

function showOnly(level) {
  form.elements.level.value = level;
  form.elements.rule.value = form.elements.file.value = "";
  filter();
}

if (form) {
  form.hidden = false;
  form.addEventListener("input", filter);
  form.addEventListener("submit", event => event.preventDefault());
  form.addEventListener("reset", () => showOnly(""));
}

document.addEventListener("click", event => {
  const link = event.target.closest("a[href^='#']");
  const target = link && document.getElementById(link.getAttribute("href").slice(1));
  if (!target) return;
  if (link.dataset.show) showOnly(link.dataset.show);
  else if (target.closest(".filtered")) showOnly("");
  for (let fold = target.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
});

let closed = [];
addEventListener("beforeprint", () => (closed = all("details:not([open])")).forEach(fold => (fold.open = true)));
addEventListener("afterprint", () => closed.forEach(fold => (fold.open = false)));
