// The checked document, with a mark on every claim.

const TONES = {
  fault: "contradicted",
  doubt: "in doubt",
  question: "with a question",
  corrected: "corrected",
  unchecked: "not checked",
  ticked: "tied to a source",
  person: "settled by a person",
  opinion: "opinion",
};
const TAGS = { heading: "h3", code: "pre", field: "pre" };
const marks = new Map();
const words = (runs) => runs.map((run) => [run].flat()[0]).join("");

function drawDocuments() {
  marks.clear();
  const additions = Object.keys(view.claims).filter(
    (id) => view.claims[id].changes?.[0].follows != null,
  );
  fill(
    byId("documents"),
    view.documents.map((file) => {
      const pages = [];
      for (const block of file.blocks) {
        const name = block.sheet || /^(slide \d+|p\d+)/.exec(block.locator)?.[0] || "";
        const title = block.sheet || name.replace(/^p/, "Page ").replace(/^s/, "S");
        if (!pages.length || (title && title !== pages.at(-1).title))
          pages.push({ title, blocks: [] });
        const follows = (id) => {
          const { follows: at, file: name } = view.claims[id].changes[0];
          return name === file.name && at >= block.passages[0] && at <= block.passages[1];
        };
        pages.at(-1).blocks.push(drawBlock(block), additions.filter(follows).map(addition));
      }
      return [
        view.documents.length > 1 && h("h2.file", file.name),
        pages.map(({ title, blocks }) =>
          h(`article.paper.${file.format}`, title && h("p.folio", title), blocks),
        ),
        file.more &&
          h("p.hint", `${count(file.more, "more passage")} with no fault: see tieout.xlsx.`),
      ];
    }),
  );
}

function drawBlock(block) {
  if (block.kind !== "table") {
    const hasBullet =
      block.kind === "item" && /^([•◦▪·–*-]|\(?\w{1,3}[.)]|[\d.]+)\s/.test(words(block.runs));
    return h(
      `${TAGS[block.kind] ?? "p"}.${hasBullet ? "text" : block.kind}`,
      { dir: "auto" },
      drawRuns(block.runs),
    );
  }
  const body = block.rows.filter((row) => !row.header).flatMap((row) => row.cells);
  const balance = block.letters.map(() => 0);
  for (const [at, runs] of body) balance[at] += /^\W*\d[\d\W]*\w?$/.test(words(runs)) ? 1 : -1;
  const rows = block.rows.map((row) => {
    const texts = new Map(row.cells);
    const cell = (_, at) => {
      const content = drawRuns(texts.get(at) ?? [], at === row.cells.at(-1)[0]);
      // As in a sheet, words that stand alone in their row run on over the empty cells.
      if (texts.size === 1 && texts.has(0))
        return !at && h("td", { colspan: block.letters.length }, content);
      return h(`${row.header ? "th" : "td"}.${at && balance[at] > 0 ? "number" : ""}`, content);
    };
    return h("tr", block.sheet && h("th.edge", String(row.number)), block.letters.map(cell));
  });
  const letters =
    block.sheet &&
    h(
      "tr",
      h("th.edge"),
      block.letters.map((l) => h("th.edge", l)),
    );
  return h("div.scrolling", h("table", letters, rows));
}

/** A claim's sign follows its very words, or else the end of its sentence or row. */
function drawRuns(runs, endsLine = true) {
  const last = new Map();
  runs.forEach((run, at) => Array.isArray(run) && last.set(`${run[1]} ${run[2]}`, at));
  let owed = null;
  return runs.map((run, at) => {
    if (!Array.isArray(run)) return run;
    const [text, id, isExact] = run;
    const claim = view.claims[id];
    const isLast = last.get(`${id} ${isExact}`) === at;
    // Where only some words are at fault, the rest of their sentence stays unmarked.
    const tone = isExact || !claim.value ? claim.tone : "plain";
    const isMade = tone === "corrected" && isExact && (claim.derived || claim.changes);
    const content = isMade ? [h("del", text), isLast && h("ins", claim.derived)] : text;
    const hasSign = Boolean(isExact) && isLast;
    const drawn = [
      mark(id, `span.claim.${tone}.${isExact ? "exact" : "sentence"}`, content, hasSign),
    ];
    if (!isExact && isLast && tone !== "plain" && endsLine) owed = id;
    // The sentence goes on if a figure follows.
    if (owed && !(Array.isArray(runs[at + 1]) && runs[at + 1][2])) {
      drawn.push(mark(owed, `span.claim.${view.claims[owed].tone}.end`, "", true));
      owed = null;
    }
    return drawn;
  });
}

function addition(id) {
  const { tone, changes } = view.claims[id];
  const added = h("ins", changes[0].after);
  return h(
    "p",
    mark(
      id,
      `span.claim.exact.${tone}`,
      tone === "corrected" ? added : "Something is missing here.",
      true,
    ),
  );
}

/** The part that has the sign is the one that the keyboard stops at. */
function mark(id, tag, content, hasSign) {
  const title = TONES[view.claims[id].tone];
  const stop = hasSign && {
    role: "button",
    tabindex: 0,
    title,
    "aria-label": !content && `Sentence: ${title}`,
  };
  const element = h(hasSign ? `${tag}.signed` : tag, { "data-claim": id, ...stop }, content);
  marks.set(id, [...(marks.get(id) ?? []), element]);
  return element;
}

/** Without a document, the findings that need no decision are a list. */
function drawFindings() {
  const ids = Object.keys(view.claims).filter((id) => !marks.has(id) && !view.claims[id].item);
  const title = view.isTieOut ? "Pictures and other checks" : "Findings";
  fill(
    byId("findings"),
    ids.length && h("article.paper.others", h("h2", title), paged(ids, claimRow)),
  );
}

function claimRow(id) {
  const claim = view.claims[id];
  return h(
    `button.row.${claim.tone}`,
    { type: "button", onclick: () => select(id) },
    h("span.what", { dir: "auto" }, wording(claim), claim.label && h("small", claim.label)),
    h("small", claim.place),
  );
}

function highlight(id, shouldScroll) {
  for (const old of document.querySelectorAll(".chosen")) old.classList.remove("chosen");
  const own = marks.get(id) ?? [];
  for (const element of own) element.classList.add("chosen");
  if (shouldScroll) own[0]?.scrollIntoView({ block: "center", inline: "nearest" });
}

for (const kind of ["click", "keydown"]) {
  byId("documents").addEventListener(kind, (event) => {
    const id = event.target.closest("[data-claim]")?.dataset.claim;
    if (!id || (kind === "keydown" && !["Enter", " "].includes(event.key))) return;
    event.preventDefault();
    select(id, { scroll: false });
  });
}
