// The page reads in full without this. It adds the filter, and opens what a printout needs.
for (const section of document.querySelectorAll(".filtered")) {
  const bar = section.querySelector(".filter");
  const [search, kind, tally] = bar.children;
  const rows = [...section.querySelectorAll("[data-kinds]")];
  let texts;
  bar.hidden = false;
  bar.addEventListener("input", () => {
    texts ??= rows.map((row) => row.textContent.toLowerCase());
    const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
    const active = words.length > 0 || kind.value !== "";
    let shown = 0;
    rows.forEach((row, index) => {
      const ofKind = !kind.value || row.dataset.kinds.split(" ").includes(kind.value);
      row.hidden = !(ofKind && words.every((word) => texts[index].includes(word)));
      shown += !row.hidden;
    });
    section.classList.toggle("active", active);
    for (const more of section.querySelectorAll(".more")) more.open = active;
    tally.textContent = active ? `${shown} of ${rows.length}` : "";
  });
}

let opened = [];
addEventListener("beforeprint", () => {
  opened = [...document.querySelectorAll(":is(.more, .task, .fault, .long):not([open])")];
  for (const details of opened) details.open = true;
});
addEventListener("afterprint", () => {
  for (const details of opened) details.open = false;
});
