// The panel: first what to do, then the evidence for whichever claim is chosen.

let chosen = null;
// An accepted correction that the file cannot take stays open, but waits for no decision.
const waiting = () =>
  view.items.filter(
    (item) => ["open", "made"].includes(item.state) && !view.claims[item.claim]?.decision,
  );
const itemOf = (id) => view.items.find((item) => item.id === (view.claims[id]?.item ?? id));
const openItem = (item) => select(item.claim ?? item.id);

function draw() {
  drawTools();
  drawDocuments();
  drawFindings();
  drawOverview();
  select(chosen, { scroll: false, focus: false });
}

function drawOverview() {
  const group = (title, ...states) => {
    const items = view.items.filter((item) => states.includes(item.state));
    return items.length && h("section", h("h2", title), paged(items, itemCard));
  };
  const [first] = waiting();
  const command = (words, line) => line && h("p.hint.command", words, h("code", line));
  const withdraw = () =>
    send("withdraw").then((done) => done && tell("The signature is withdrawn.", ""));
  fill(
    byId("overview"),
    h("h1", view.headline),
    view.signed ? h("p.signature", view.signed.text) : h("p.lead", { dir: "auto" }, view.lead),
    view.warnings.slice(0, 5).map((words) => h("p.warning", { dir: "auto" }, words)),
    view.warnings.length > 5 &&
      folded(`${view.warnings.length - 5} more warnings`, () =>
        view.warnings.slice(5).map((words) => h("p.warning", words)),
      ),
    h(
      "div.actions",
      first &&
        !view.signed &&
        button(
          view.live ? "Go through them" : "See the evidence",
          () => openItem(first),
          "primary",
        ),
      acceptAll(),
      canDecide() && !first && button("Sign off", signDialog, view.openPoints ? "" : "primary"),
      view.live && view.signed && button("Withdraw the signature", withdraw),
    ),
    !view.live && !view.signed && command("To decide and sign: ", view.openCommand),
    whoDecides(),
    tally(),
    view.isTieOut
      ? group("For you to settle", "open", "made")
      : [group("Needs a person", "open"), group("Changed", "made")],
    view.uncheckedCount &&
      h(
        "section",
        h("h2", `${count(view.uncheckedCount, "claim")} not checked`),
        h("p.hint", "Choose one in the document to see where its figure may come from."),
        command("To have a model check them: ", view.nextCommand),
        folded("List them", () => paged(view.unchecked, claimRow)),
      ),
    group("Decided", "settled"),
    group(view.asideTitle, "noted"),
    view.signed &&
      Object.entries(view.signed.files).map(([name, hash]) =>
        h("p.hint", `SHA-256 of the final ${name}: `, h("code", hash)),
      ),
    view.caution && h("p.hint", view.caution),
  );
}

function tally() {
  const tones = Object.keys(TONES).filter((tone) => view.tally[tone]);
  const total = tones.reduce((sum, tone) => sum + view.tally[tone], 0);
  return (
    view.isTieOut &&
    total &&
    h(
      "section.tally",
      h(
        "div.bar",
        { "aria-hidden": true },
        tones.map((tone) => h(`i.${tone}`, { style: `flex-grow:${view.tally[tone]}` })),
      ),
      h(
        "p",
        h("b", count(total, "claim")),
        tones.map((tone) =>
          h(`span.key.${tone}`, `${view.tally[tone].toLocaleString("en")} ${TONES[tone]}`),
        ),
      ),
    )
  );
}

function badge(item, claim) {
  if (item?.question && !item.question.answer) return h("span.badge.question", "Question");
  if (claim?.tone === "corrected" && !claim.decision && item?.state !== "settled") {
    return h("span.badge.corrected", "Corrected in the copy");
  }
  if (claim?.tone === "corrected") return h("span.badge.person", "Corrected");
  return h(`span.badge.${claim?.tone ?? "person"}`, claim?.verdict ?? "Answered");
}

function itemCard(item) {
  const claim = view.claims[item.claim];
  const { question } = item;
  const why = claim?.decision ?? (question ? question.answer : claim.reason);
  const card = h(
    "button.card",
    { type: "button", onclick: () => openItem(item) },
    h("span.head", badge(item, claim), h("small", (question ?? claim).place)),
    h(
      "span.what",
      { dir: "auto" },
      question?.text ?? item.title ?? [wording(claim), claim.label && h("small", claim.label)],
    ),
    why && h("span.why", { dir: "auto" }, why),
    question &&
      !question.answer &&
      question.options.map((option) =>
        h(
          "span.why",
          option.label,
          option.figures[item.claim] && [": ", h("b", option.figures[item.claim])],
        ),
      ),
  );
  return h("div.item", { "data-item": item.id }, card, followers(item, false));
}

function followers(item, isOpen) {
  const number = item.followers.length;
  const title = `${count(number, "more claim")} with the same cause`;
  return (
    number &&
    folded(
      title,
      () => paged(item.followers, claimRow, 12),
      isOpen && (number <= 4 || Boolean(item.title)),
    )
  );
}

/** Show a claim or a question in the panel, or with no id the overview. */
function select(id, { scroll = true, focus = true } = {}) {
  const last = chosen;
  chosen = view.claims[id] || itemOf(id) ? id : null;
  byId("overview").classList.toggle("behind", Boolean(chosen));
  byId("detail").hidden = !chosen;
  fill(byId("detail"), chosen && detail(chosen));
  highlight(chosen, scroll);
  if (chosen !== last) byId("panel").scrollTop = byId("detail").scrollTop = 0;
  if (focus)
    (chosen ? byId("detail") : marks.get(last)?.find((m) => m.role))?.focus({
      preventScroll: true,
    });
}

function detail(id) {
  const claim = view.claims[id];
  const item = itemOf(id);
  const isRoot = item && (item.claim ?? item.id) === id;
  const steps =
    (item || claim.tone === "unchecked") &&
    h(
      "span",
      item && h("small", `${view.items.indexOf(item) + 1} of ${view.items.length}`),
      button("Previous", () => move(-1), "link"),
      button("Next", () => move(1), "link"),
    );
  return [
    h(
      "nav",
      button("← Back", () => select(null), "link"),
      steps,
    ),
    h(
      "p.head",
      badge(isRoot && item, claim),
      h("small", (claim ?? item.question).place, claim && ` · ${id}`),
    ),
    isRoot && item.question ? questionDetail(item) : claimDetail(id, claim, item, isRoot),
    isRoot && h("div.item", followers(item, true)),
  ];
}

function claimDetail(id, claim, item, isRoot) {
  const said = lineOf(claim);
  const tie = (at) =>
    canDecide() &&
    button(
      "Tie to this",
      () => decide([{ finding: id, action: "tie", value: String(at + 1) }], "Tied."),
      "small",
    );
  const problem = claim.changes?.find((change) => change.problem)?.problem;
  return [
    h("h2.what", { dir: "auto" }, (isRoot && item.title) || wording(claim)),
    (claim.value || said.length > 200 || (isRoot && item.title)) &&
      said !== claim.value &&
      h(
        "p.said",
        { dir: "auto" },
        said.includes(" | ") && claim.label ? claim.label : clip(said, 700),
      ),
    claim.formula &&
      h(
        "p.formula",
        claim.changes ? [h("del", claim.formula), h("ins", claim.changes[0].after)] : claim.formula,
      ),
    claim.picture && view.live && picture(...claim.picture),
    h("p.why", { dir: "auto" }, claim.reason),
    item &&
      !isRoot &&
      h(
        "p",
        button(
          ["Same cause as: ", item.question?.text ?? wording(view.claims[item.claim])],
          () => openItem(item),
          "link",
        ),
      ),
    problem && h("p.warning", `Not changed in the copy. ${problem}`),
    claim.decision && h("p.signature", claim.decision),
    actionsFor(id),
    isRoot &&
      item.title &&
      canDecide() &&
      !claim.decision &&
      h("p.hint", "Dismissing it settles all of them."),
    evidenceOf(claim.evidence),
    claim.uses &&
      h(
        "section",
        h("h3", "It rests on"),
        paged(
          claim.uses.filter((used) => view.claims[used]),
          claimRow,
          12,
        ),
      ),
    claim.leads &&
      h(
        "section",
        h("h3", "Where the same figure stands"),
        h("p.hint", "These are leads, not proof. Check that the place is about the same thing."),
        claim.leads.map((lead, at) => exhibit(lead, tie(at))),
      ),
    claim.how && h("p.hint.how", claim.how),
  ];
}

function questionDetail({ id, question, claim: first }) {
  const answer = (value) => decide([{ finding: id, action: "answer", value }], "Answered.");
  const isAsked = canDecide() && first && !question.answer;
  const figure = ([own, value]) =>
    view.claims[own] &&
    h(
      "tr",
      h("td", view.claims[own].label || view.claims[own].place),
      h(
        "td.number",
        value === view.claims[own].value
          ? value
          : [h("del", view.claims[own].value), " ", h("ins", value)],
      ),
    );
  const option = ({ label, figures }, at) =>
    h(
      "div.exhibit",
      h(
        "header",
        h("b", label),
        isAsked && button("Choose this", () => answer(String(at + 1)), "small"),
      ),
      h("table.figures", Object.entries(figures).map(figure)),
    );
  const own = form(
    [field("Your answer", { name: "value", required: true })],
    "Answer",
    ({ value }) => answer(value),
  );
  const decision = view.claims[first]?.decision;
  return [
    h("h2.what", { dir: "auto" }, question.text),
    first && h("p.said", { dir: "auto" }, clip(lineOf(view.claims[first]), 700)),
    question.answer && h("p.signature", decision ?? question.answer),
    question.options.map(option),
    isAsked && !question.options.length && own,
    first && actionsFor(first),
    question.evidence.length && h("h3", "What the sources say"),
    evidenceOf(question.evidence),
  ];
}

/** The next point that waits for a decision, going round. With none left, the overview. */
function nextPoint(step = 1) {
  const all = step > 0 ? view.items : [...view.items].reverse();
  const at = all.indexOf(itemOf(chosen)) + 1;
  const left = new Set(waiting());
  const next = [...all.slice(at), ...all.slice(0, at)].find((item) => left.has(item));
  return next ? openItem(next) : select(null);
}

/** Among unchecked claims, the next of those. Otherwise the next point. */
function move(step) {
  const isByEye = view.claims[chosen]?.tone === "unchecked" || !waiting().length;
  const all = [...marks.keys()];
  if (step < 0) all.reverse();
  const next = all
    .slice(all.indexOf(chosen) + 1)
    .find((id) => view.claims[id].tone === "unchecked");
  if (isByEye && next) select(next);
  else nextPoint(step);
}

addEventListener("keydown", (event) => {
  const isPlain = !(event.ctrlKey || event.metaKey || event.altKey);
  if (!isPlain || byId("dialog").open || event.target.matches("input")) return;
  if (event.key === "Escape") select(null);
  else if (event.key === "n" || event.key === "p") move(event.key === "n" ? 1 : -1);
});

// On paper nothing can be chosen, so each point is printed with its evidence.
addEventListener("beforeprint", () => {
  for (const details of document.querySelectorAll(".accounts details")) details.open = true;
  for (const card of document.querySelectorAll("#overview [data-item]")) {
    const item = itemOf(card.dataset.item);
    const evidence = item.question?.evidence ?? view.claims[item.claim].evidence;
    card.append(
      h(
        "div.printed",
        item.followers.slice(0, 6).map(claimRow),
        evidenceOf(evidence?.slice(0, 2), false),
      ),
    );
  }
});
addEventListener("afterprint", () =>
  document.querySelectorAll(".printed").forEach((part) => part.remove()),
);

draw();
