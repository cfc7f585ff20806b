// Deciding, signing and downloading. Only a page that `sverka open` serves can do these.

const canDecide = () => view.live && !view.signed;
let signer = view.live ? (sessionStorage.getItem("signer") ?? view.user) : "";
let isBusy = false;

/** Ask the server for a change, and draw the run as it then stands. Gives whether it was made. */
async function send(path, order) {
  if (isBusy) return false;
  isBusy = true;
  document.body.ariaBusy = true;
  try {
    const reply = await fetch(path, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ by: signer, ...order }),
    });
    const answer = await reply.json();
    if (!reply.ok) return tell(answer.error, "problem");
    Object.assign(view, answer);
    draw();
    return true;
  } catch {
    return tell("Nothing was saved, since `sverka open` has stopped. Start it again.", "problem");
  } finally {
    isBusy = false;
    document.body.ariaBusy = false;
  }
}

function tell(words, kind, ...more) {
  // A dialog covers the rest of the page, so its messages go inside it.
  (byId("dialog").open ? byId("dialog") : document.body).append(toast);
  fill(toast, words, more).className = kind;
  toast.hidden = false;
  clearTimeout(tell.timer);
  tell.timer = setTimeout(() => (toast.hidden = true), 8000);
  return false;
}

async function decide(choices, said) {
  const isWaiting = () => waiting().includes(itemOf(chosen));
  const wasWaiting = isWaiting();
  const isFirst = choices.every(({ finding }) => !view.claims[finding]?.decision);
  if (!(await send("decide", { choices }))) return;
  const undos = choices.map(({ finding }) => ({ finding, action: "undo" }));
  const isUndo = choices[0].action === "undo";
  tell(said, "", isFirst && !isUndo && button("Undo", () => decide(undos, "Undone."), "link"));
  if (wasWaiting && !isWaiting()) nextPoint();
}

function actionsFor(id) {
  if (!canDecide()) return null;
  const claim = view.claims[id];
  const can = (action) => claim.can?.includes(action);
  const bar = h("div.actions");
  const act = (action, said, more) => decide([{ finding: id, action, ...more }], said);
  const askFor =
    (action, said, submit, ...fields) =>
    () => {
      const done = (values) => act(action, said, values);
      fill(
        bar,
        form(fields, submit, done, () => bar.replaceWith(actionsFor(id))),
      )
        .querySelector("input")
        .select();
    };
  const why = (label, required) => field(label, { name: "reason", required });
  const own = claim.derived || claim.value || lineOf(claim);
  const value = field(claim.isFigure ? "Your value" : "Your words", {
    name: "value",
    required: true,
    value: own,
  });
  const isUnchecked = claim.tone === "unchecked";
  return fill(
    bar,
    can("accept") && button("Accept", () => act("accept", "Accepted."), "primary"),
    can("reject") &&
      button(
        "Reject",
        askFor(
          "reject",
          "Rejected.",
          "Keep the original",
          why("Why is the original right? (optional)", false),
        ),
      ),
    can("dismiss") &&
      button(
        isUnchecked ? "I checked it" : "Dismiss",
        askFor(
          "dismiss",
          "Kept as written.",
          "Keep as written",
          why(isUnchecked ? "How did you check it?" : "Why may it stand?", true),
        ),
      ),
    can("set") &&
      button(
        claim.isFigure ? "Type a value" : "Reword",
        askFor("set", "Changed.", "Change it", value, why("Why? (optional)", false)),
      ),
    can("undo") && button("Undo", () => act("undo", "Undone.")),
  );
}

const field = (label, attributes) =>
  h("label", label, h("input", { type: "text", autocomplete: "off", dir: "auto", ...attributes }));

function form(fields, submit, done, cancel) {
  const onsubmit = (event) => {
    event.preventDefault();
    done(Object.fromEntries(new FormData(event.target)));
  };
  return h(
    "form",
    { onsubmit },
    fields,
    h("div.actions", h("button.primary", submit), cancel && button("Cancel", cancel)),
  );
}

function acceptAll() {
  const made = view.items.filter((item) => item.state === "made");
  return (
    canDecide() &&
    made.length > 1 &&
    button(`Accept all ${made.length} corrections`, () =>
      decide(
        made.map((item) => ({ finding: item.id, action: "accept" })),
        "Accepted.",
      ),
    )
  );
}

function setSigner(name) {
  signer = name;
  sessionStorage.setItem("signer", name);
}

function whoDecides() {
  const done = ({ by }) => {
    setSigner(by);
    byId("dialog").close();
    draw();
  };
  const rename = () => showDialog("Who is deciding?", form([nameField()], "Save", done));
  return (
    canDecide() &&
    h("p.hint.command", "Decisions are saved at once, as ", button(signer, rename, "link"), ".")
  );
}

const nameField = () =>
  field("Your name", {
    name: "by",
    required: true,
    autofocus: true,
    value: signer,
    onfocus: (event) => event.target.select(),
  });

function signDialog() {
  const made = view.items.filter((item) => item.state === "made").length;
  const sign = async ({ by, left }) => {
    setSigner(by);
    if (await send("sign", { with_open: Boolean(left) })) {
      select(null);
      downloadDialog();
    }
  };
  const acknowledge = h(
    "label.check",
    h("input", { type: "checkbox", name: "left", required: true }),
    `Sign with ${count(view.openPoints, "point")} still open. The record will say so.`,
  );
  showDialog(
    "Sign off",
    h(
      "p",
      "The record holds your name, the time, each decision, and the hashes of the document and its sources.",
    ),
    made && h("p", `Signing accepts the ${count(made, "correction")} that you have not ruled on.`),
    form([nameField(), view.openPoints && acknowledge], "Sign", sign),
  );
}

function downloadDialog() {
  const link = (name, form, label, kind = "") =>
    h(
      `a.button.${kind}`,
      { href: `file?${new URLSearchParams({ name, form })}`, download: "" },
      label,
    );
  const markedAs = {
    word: "With tracked changes",
    slides: "With comments",
    workbook: "With notes",
  };
  const record = ["tieout.xlsx", "report.html", ...(view.signed ? ["signature.json"] : [])];
  showDialog(
    view.signed ? "Signed" : "Download",
    view.signed && h("p", view.signed.text),
    view.files.map(({ name, format, corrections, byHand }) =>
      h(
        "section.download",
        h("b", name),
        h(
          "small",
          corrections
            ? `Corrected in ${count(corrections, "place")}.`
            : "Its content is unchanged.",
          byHand && ` ${count(byHand, "correction")} not in it: see the list of points.`,
        ),
        h(
          "div.actions",
          link(name, "clean", "Clean copy", "primary"),
          markedAs[format] && link(name, "marked", markedAs[format]),
        ),
      ),
    ),
    h(
      "section.download",
      h("b", "The record"),
      h("small", "For colleagues who have no sverka. It quotes the sources."),
      h(
        "div.actions",
        record.map((name) => link(name, "record", name)),
      ),
    ),
  );
}

function drawTools() {
  if (!view.live) {
    const isChanged = Object.values(view.claims).some((claim) => claim.tone === "corrected");
    const state = view.signed ? "signed" : isChanged ? "corrected" : "unchanged";
    fill(
      byId("tools"),
      view.links.map(([name, href]) => h("a.button", { href }, `${name} (${state})`)),
    );
    return;
  }
  fill(
    byId("tools"),
    button("Download", downloadDialog, view.signed ? "primary" : ""),
    !view.signed && button("Sign off", signDialog, waiting().length ? "" : "primary"),
  );
}
