// Evidence: a source in its context, a calculation, or a query with its rows.

/** What a live page fetches only once it is needed. Without it, the evidence still shows as text. */
const ask = (path, what) =>
  fetch(`${path}?${new URLSearchParams(what)}`)
    .then((reply) => reply.json())
    .catch(() => ({}));

function evidenceOf(list = [], isOpen = true) {
  // A sentence may cite many passages. The first few are shown, and the rest are a click away.
  const make = (shown) => EVIDENCE[shown.kind](shown, isOpen);
  const rest = list.slice(3);
  const more = rest.length && folded(`${rest.length} more`, () => rest.map(make));
  return [list.slice(0, 3).map(make), more];
}

const EVIDENCE = {
  quote: ({ quote }) => exhibit(quote),
  note: ({ title, text }) => h("div.exhibit", h("header", title), text && h("pre", text)),
  calculation,
  query,
};

function exhibit(number, ...actions) {
  const quote = view.quotes[number];
  const title = h("span", h("b", quote.file), " ", quote.locator);
  const body = h("div.body", quote.table == null ? passage(quote) : cells(quote));
  const head =
    quote.head?.length &&
    h(
      "div.context",
      quote.head.map((line) => h("div", line)),
    );
  const box = h("div.exhibit", h("header", title, actions), head, body);
  if (quote.snip) addPage(box, quote);
  requestAnimationFrame(() => centre(body, body.querySelector("td.cited")));
  return box;
}

function passage({ words: [before, mark, after], ...around }) {
  return h(
    view.isCode ? "pre" : "blockquote",
    { dir: "auto" },
    around.before && h("p.around", around.before),
    h(mark || view.isCode ? "p" : "p.whole", before, mark && h("mark", mark), after),
    around.after && h("p.around", around.after),
  );
}

function cells(quote) {
  const table = view.tables[quote.table];
  const row = (texts, index, tag) => {
    const isCited = tag === "td" && index - table.headers.length === table.cited;
    const cell = (text, at) =>
      h(isCited && table.columns[at] === quote.column ? "td.cited" : tag, text);
    const number = table.numbers.length && h("th.edge", String(table.numbers[index]));
    return h(isCited ? "tr.cited" : "tr", number, texts.map(cell));
  };
  const letters = table.letters.map((letter) => h("th.edge", letter));
  return h(
    "table.cells",
    table.caption && !quote.head.includes(table.caption) && h("caption", table.caption),
    letters.length && h("tr", h("th.edge"), letters),
    table.headers.map((texts, index) => row(texts, index, "th")),
    table.rows.map((texts, index) => row(texts, index + table.headers.length, "td")),
  );
}

/** Put the real page in place of its words. If the words could not be boxed, both are shown. */
async function addPage(box, quote) {
  let found = { image: view.pages[quote.page], boxes: quote.boxes };
  if (view.live) {
    const [file, passage, start, end] = quote.snip;
    found = await ask("snip", { file, passage, start, end });
  }
  if (!found.image) return;
  const page = () => {
    const marks = found.boxes.map(([left, top, width, height]) =>
      h("i.box", { style: `left:${left}%;top:${top}%;width:${width}%;height:${height}%` }),
    );
    const alt = `${quote.file} ${quote.locator}: ${quote.words.join("")}`;
    const onload = () => centre(frame, marks[0]);
    const frame = h("div.frame", h("div.page", h("img", { src: found.image, alt, onload }), marks));
    return frame;
  };
  const enlarge = () => showDialog(`${quote.file} ${quote.locator}`, page());
  box.firstChild.firstChild.after(button("Enlarge", enlarge, "link"));
  if (found.boxes.length) {
    box.classList.add("pictured");
    if (quote.table != null && quote.label) box.append(h("div.context.label", quote.label));
  }
  box.append(page());
}

/** A picture in the checked file. */
function picture(file, number) {
  const place = h("div");
  ask("picture", { file, number }).then(({ image, error }) =>
    fill(place, image ? h("img.picture", { src: image, alt: "The picture" }) : error),
  );
  return place;
}

function centre(frame, inner) {
  if (!inner) return;
  const outside = frame.getBoundingClientRect();
  const inside = inner.getBoundingClientRect();
  frame.scrollTop += inside.top - outside.top - outside.height * 0.55;
  frame.scrollLeft += Math.max(
    0,
    Math.min(inside.right - outside.right + 60, inside.left - outside.left - 20),
  );
}

/** In words, then in numbers. Each input leads to its source, or to the claim that gives it. */
function calculation({ parts, result }) {
  const terms = parts.filter((part) => part.value);
  const source = h("div");
  const show = (term, pressed) => {
    for (const other of sum.querySelectorAll("button")) other.ariaPressed = other === pressed;
    fill(source, exhibit(term.quote));
  };
  const link = (term) => {
    if (term.claim) return button(term.value, () => select(term.claim), "term.own");
    if (term.quote == null) return h("b", term.value);
    return button(term.value, (event) => show(term, event.currentTarget), "term");
  };
  const line = (make) =>
    parts.map((part, at) => {
      const isTight =
        [")", ","].includes(part) ||
        parts[at - 1] === "(" ||
        (part === "(" && /^[a-z_]+$/.test(parts[at - 1] ?? ""));
      return [isTight ? "" : " ", part.value ? make(part) : part];
    });
  const isTest = result.endsWith("hold") || result === "holds";
  const sum = h("p.sum", line(link), isTest ? ": " : " = ", h("b", result));
  const words = terms.length <= 6 && line((term) => h("span", term.label || term.value));
  const first = terms.find((term) => term.quote != null);
  if (first) show(first, sum.querySelector(".term:not(.own)"));
  return [
    h(
      "div.exhibit",
      h("header", h("b", "Calculation"), h("small", "Choose a number to see its source")),
      h("div.body.working", sum, words && h("p.words", words)),
    ),
    source,
  ];
}

function query({ query, result, inputs }, isOpen) {
  const { key, sql, views, files, rows, steps } = view.queries[query];
  const text = [...Object.entries(views).map(([name, own]) => `${name} = ${own}`), sql];
  const used = h(
    "div.steps",
    h("p", `${count(rows, "row")} used.`, !view.live && h("small", " sverka open shows them.")),
  );
  const show = (all) => {
    // A step that keeps all the rows of the one before adds nothing.
    const shown = all.filter(
      (own, at) =>
        own.left_out_count || own.merged_count || own.used_count !== all[at - 1]?.used_count,
    );
    if (shown.length)
      fill(
        used,
        shown.map((sample, at) => step(sample, isOpen && at === shown.length - 1)),
      );
  };
  if (steps) show(steps.map((number) => view.tables[number]));
  else if (view.live) ask("rows", { key }).then((found) => show(found.steps ?? []));
  const rules = () => inputs.map((number) => exhibit(number));
  return h(
    "div.exhibit",
    h("header", h("span", h("b", "From the rows of "), files.join(", "))),
    h(
      "div.body.working",
      h("p.sum", "Result: ", h("b", result)),
      /\bgroup by\b/i.test(sql) &&
        h("p.hint", "The rows are put in groups, and this is the figure of one group."),
      used,
      inputs.length && folded(`The rules and rates that it applies (${inputs.length})`, rules),
      folded("The query", () => h("pre", text.join("\n\n"))),
    ),
  );
}

function step(sample, isOpen) {
  const rows = (title, list, total) =>
    list.length && [
      h(
        "p.hint",
        list.length < total ? `${title}: ${list.length} of ${total.toLocaleString("en")}` : title,
      ),
      h(
        "div.scrolling",
        h(
          "table.cells",
          h(
            "tr",
            sample.columns.map((name) => h("th", name)),
          ),
          list.map((row) =>
            h(
              "tr",
              row.map((cell) => h("td", cell)),
            ),
          ),
        ),
      ),
    ];
  const title = [
    `${count(sample.used_count, "row")} used`,
    sample.left_out_count && `${sample.left_out_count.toLocaleString("en")} left out`,
    sample.merged_count && `${sample.merged_count.toLocaleString("en")} merged with others`,
  ];
  const condition = sample.selection
    .split(/\bwhere\b/i)
    .slice(1)
    .join("where")
    .trim();
  return folded(
    [title.filter(Boolean).join(", "), condition && h("code", clip(condition, 90))],
    () => [
      rows("Used", sample.used, sample.used_count),
      rows("Left out", sample.left_out, sample.left_out_count),
    ],
    isOpen,
  );
}
