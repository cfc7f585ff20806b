// The page reads in full without this. It adds the filter.
for (const section of document.querySelectorAll(".filtered")) {
  const bar = section.querySelector(".filter");
  const [search, kind, tally] = bar.children;
  const rows = [...section.querySelectorAll("[data-kind]")];
  const apply = () => {
    const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
    for (const row of rows) {
      const text = row.textContent.toLowerCase();
      const isOfKind = !kind.value || row.dataset.kind === kind.value;
      row.hidden = !(isOfKind && words.every((word) => text.includes(word)));
    }
    const shown = rows.filter((row) => !row.hidden).length;
    tally.textContent = words.length || kind.value ? `${shown} of ${rows.length}` : "";
  };
  bar.hidden = false;
  bar.addEventListener("input", apply);
  // After Back, the browser fills the fields in again and sends no input event.
  addEventListener("pageshow", () => setTimeout(apply));
}
