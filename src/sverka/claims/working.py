"""Work out one formula or query of a tie, and gather the evidence for it."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date

from sverka.claims.inputs import Input, find_input
from sverka.claims.ties import BLANK, CITED, Tie, blanks_in, cited_passages
from sverka.evidence.corpus import Corpus
from sverka.evidence.formulas import FormulaError, Quantity, evaluate, is_comparison, is_conversion
from sverka.evidence.tables import QueryError, Rows, Tables
from sverka.records.citation import Citation, Computation, Operand, Query

_SQL_CITED = re.compile(rf"'(?:[^']|'')*'(?!@)|'(?P<text>[^']*)'@(?P<text_at>\d+)|{CITED.pattern}")
_SQL_TOKEN = re.compile(r"'(?:[^']|'')*'|\"[^\"]*\"|\d+(?:\.\d*)?(?:e-?\d+)?|\.\d+|\w+|[<>!=]+|\S")
# After these, a number picks rows or characters, and does not become part of the result.
_SELECTING = {"=", "==", "<", ">", "<=", ">=", "<>", "!=", "between", "and", "in", "like", "when"}
_SELECTING |= {"limit", "offset", "by"}
_LISTS = {"in", "substr", "substring", "percentile", "printf", "ntile", "lag", "lead"}
_DAY = re.compile(r"\d{4}-\d\d-\d\d")
_CLOCK = re.compile(r"(?:[\d-]{10}[ T])?(\d+):(\d\d)(?::\d\d)?")
_SIGNS = str.maketrans({"^": "**", "×": "*", "÷": "/", "−": "-"})


@dataclass(slots=True)
class Worked:
    """The value of a formula or a query, with all that it rests on."""

    value: Quantity = field(default_factory=lambda: Quantity(0))
    evidence: list[Citation] = field(default_factory=list)
    inputs: list[Input] = field(default_factory=list)
    uses: list[str] = field(default_factory=list)
    """The claims whose values it takes."""
    names: list[str] = field(default_factory=list)
    words: str = ""
    """It, for a reader."""
    is_comparison: bool = False

    def absorb(self, other: "Worked") -> None:
        self.evidence += [citation for citation in other.evidence if citation not in self.evidence]
        self.inputs += other.inputs
        self.names += other.names
        self.uses += [id for id in other.uses if id not in self.uses]


class Worker:
    """Works out ties over one set of sources, views and named values."""

    def __init__(
        self,
        sources: Corpus,
        views: Mapping[str, str],
        names: Mapping[str, Tie],
        blank: Callable[[str], Quantity],
    ) -> None:
        self._sources, self._views, self._names, self._blank = sources, views, names, blank
        self._named: dict[str, Worked | None] = {}
        self._rows = sources.once(_results)

    def work(self, tie: Tie, kinds: str = "amount") -> Worked:
        """Raises FormulaError. `kinds` are those of the figures that a query must give."""
        return self._query(tie, kinds) if tie.sql else self._formula(tie.body)

    def _formula(self, body: str) -> Worked:
        worked, cited = Worked(), dict[str, Input]()
        values: dict[str, Quantity] = {}

        def name_input(found: re.Match[str]) -> str:
            given = find_input(found, self._sources)
            name = next((n for n, known in cited.items() if known.quote == given.quote), "")
            if name and given.quantity is None:
                raise FormulaError(f"{found[0]} is counted twice")
            cited[name := name or f"_{len(cited) + 1}"] = given
            return name

        def lookup(name: str) -> Quantity:
            if name in cited:
                # Words have no value, but they can be counted.
                return cited[name].quantity or Quantity(float("nan"))
            if re.fullmatch(r"F\d+", name):
                worked.uses += [name] * (name not in worked.uses)
                values[name] = self._blank(name)
            else:
                query = name in queries and Tie(verb="=", body=queries[name])
                inner = self._query(query, "any") if query else self._name(name)
                worked.absorb(inner)
                worked.names += [] if query else [name]
                values[name] = inner.value
            return values[name]

        queries = dict(_subqueries(body))
        for name, sql in queries.items():
            body = body.replace(f"({sql})", name, 1)
        text = CITED.sub(name_input, body)
        text = BLANK.sub(lambda found: ", ".join(blanks_in(found)), text).translate(_SIGNS)
        text = re.sub(r"(?<![<>=!])=(?!=)", "==", text)
        worked.value = evaluate(text, lookup)
        if worked.value.typed:
            raise FormulaError("it rests on no source: cite each number, as NUMBER@ID")
        worked.is_comparison = is_comparison(text)
        worked.inputs += cited.values()
        worked.words = re.sub(
            r"\b(?:_\d+|(F\d+))\b",
            lambda m: f"[{m[0]}]" if m[1] else cited[m[0]].quote.value or "a passage",
            text.replace("**", "^"),
        )
        if text.strip() in cited:
            worked.evidence.insert(0, cited[text.strip()].quote)
        elif text.strip() not in values:
            operands = [
                Operand(name=name, value=i.quantity.stored if i.quantity else 1, source=i.quote)
                for name, i in cited.items()
            ]
            computation = Computation(
                language="formula",
                expression=text.strip(),
                inputs=operands,
                values={name: value.stored for name, value in values.items()},
                result=worked.value.stored,
            )
            worked.evidence.insert(0, computation)
        return worked

    def _name(self, name: str) -> Worked:
        if name not in self._names:
            raise FormulaError(f"{name} is not defined: write `let {name} = ...`, or NUMBER@ID")
        if name not in self._named:
            self._named[name] = None
            try:
                self._named[name] = self.work(self._names[name], "any")
            finally:
                if self._named[name] is None:
                    del self._named[name]
        if (worked := self._named[name]) is None:
            raise FormulaError(f"{name} rests on itself")
        return worked

    def passages(self, cited: str) -> Worked:
        """The passages that some text cites, as `@12` or `@12-15`."""
        worked = Worked()
        for number in dict.fromkeys(cited_passages(cited)):
            if (place := self._sources.at(number)) is None:
                raise FormulaError(f"there is no passage @{number}")
            worked.inputs.append(Input(place, place.quote()))
        worked.evidence = [given.quote for given in worked.inputs]
        return worked

    def words(self, cited: re.Match[str]) -> Worked | None:
        """What a match of CITED points at, if that is words and no number."""
        given = find_input(cited, self._sources)
        return None if given.quantity else Worked(evidence=[given.quote], inputs=[given])

    def rows(self, tie: Tie) -> tuple[Rows, Worked]:
        """All that a query gives."""
        rows, _, worked = self._run(tie)
        return rows, worked

    def text(self, tie: Tie) -> tuple[str, Worked]:
        """The words that a query gives for a cell."""
        rows, query, worked = self._run(tie)
        cells = [cell for row in rows.values for cell in row]
        if len(cells) != tie.count:
            raise FormulaError(f"the query gives {len(cells)} values for {tie.count} cells")
        query.position, query.result = tie.position, str(cells[tie.position])
        return query.result, worked

    def _query(self, tie: Tie, kinds: str) -> Worked:
        rows, query, worked = self._run(tie)
        query.position, worked.value, tie.label = _picked(rows, tie, kinds)
        query.result, worked.is_comparison = worked.value.stored, worked.value.value in (0, 1)
        return worked

    def _run(self, tie: Tie) -> tuple[Rows, Query, Worked]:
        worked = Worked()
        sql = worked.words = self.filled(tie.sql, worked)
        views = self.views_for(tie.sql, worked)
        for text in (tie.sql, *(self._views[name] for name in views)):
            _require_no_typed_amount(text)
        if (key := (sql, *views.values())) not in self._rows:
            try:
                self._rows[key] = self._sources.once(Tables).run(sql, views)
            except QueryError as error:
                raise FormulaError(str(error)) from error
        rows = self._rows[key]
        if not (rows.tables or worked.inputs):
            raise FormulaError("the query reads no source table")
        query = Query(
            sql=sql,
            views=rows.views,
            tables=rows.tables,
            inputs=list({i.quote.model_dump_json(): i.quote for i in worked.inputs}.values()),
            rows=rows.used,
            result=0,
        )
        worked.evidence.append(query)
        return rows, query, worked

    def views_for(self, sql: str, worked: Worked) -> dict[str, str]:
        """The views that a query may read, directly or not, in the order that they were made."""
        texts, found = [sql], set[str]()
        while texts:
            words = set(re.findall(r"\w+", texts.pop().casefold()))
            new = {name for name in self._views if name.casefold() in words} - found
            found |= new
            texts += (self._views[name] for name in new)
        return {
            name: self.filled(view, worked) for name, view in self._views.items() if name in found
        }

    def filled(self, sql: str, worked: Worked) -> str:
        """A query with each cited number and blank in place."""

        def cited(found: re.Match[str]) -> str:
            if found["text"] is not None:
                as_words = CITED.fullmatch(f'"{found["text"]}"@{found["text_at"]}')
                given = find_input(as_words, self._sources) if as_words else None
                worked.inputs += filter(None, [given])
                return f"'{found['text']}'"
            if not found["at"]:
                return found[0]
            worked.inputs.append(given := find_input(found, self._sources))
            return _literal(given.quantity.stored if given.quantity else given.quote.value)

        def blank(found: re.Match[str]) -> str:
            worked.uses += (ids := blanks_in(found))
            return ", ".join(_literal(self._blank(id).stored) for id in ids)

        return BLANK.sub(blank, _SQL_CITED.sub(cited, sql))


def _results(_sources: Corpus) -> dict[tuple[str, ...], Rows]:
    """What each query gave, since ties are proved again after every answer."""
    return {}


def plain_query(sql: str, views: Mapping[str, str], sources: Corpus) -> tuple[str, dict[str, str]]:
    """A query and its views with their cited numbers filled in, for a role that tries one out."""

    def no_blank(id: str) -> Quantity:
        raise QueryError(f"[{id[1:]}] is hidden, so only an answer can use it.")

    worker, worked = Worker(sources, views, {}, no_blank), Worked()
    try:
        return worker.filled(sql, worked), worker.views_for(sql, worked)
    except FormulaError as error:
        raise QueryError(str(error)) from error


def _subqueries(formula: str) -> Iterator[tuple[str, str]]:
    """Each query that stands in brackets in a formula, under a name."""
    depth, start, number = 0, 0, 0
    for token in re.finditer(r"(?i)'(?:[^']|'')*'|(\((?=\s*select\s))|[()]", formula):
        if token[1] and not depth:
            start = token.end()
        if depth or token[1]:
            depth += {"(": 1, ")": -1}.get(token[0], 0)
            if not depth:
                number += 1
                yield f"query_{number}", formula[start : token.start()]


def _literal(value: float | str) -> str:
    if isinstance(value, str):
        return "'{}'".format(value.replace("'", "''"))
    return f"({value:.15g})" if value < 0 else f"{value:.15g}"


def _require_no_typed_amount(sql: str) -> None:
    sql = BLANK.sub("x", _SQL_CITED.sub(lambda m: "x" if m["at"] or m["text_at"] else m[0], sql))
    tokens = [token.lower() for token in _SQL_TOKEN.findall(sql)]
    calls: list[str] = []
    for before, token, after in zip(["", *tokens], tokens, [*tokens[1:], ""], strict=False):
        if token == "(":
            calls.append(before)
        elif token == ")":
            calls[-1:] = []
        elif re.fullmatch(r"'?-?(?:\d+\.?\d*(?:e-?\d+)?|\.\d+)'?", token):
            number = float(token.strip("'"))
            selects = before in _SELECTING or after in _SELECTING or _LISTS.intersection(calls[-1:])
            is_result = before == "select" and after in ("from", "as", "") and not calls
            if is_result or not (selects or not number or is_conversion(abs(number))):
                raise FormulaError(f"{token} is typed: cite where it stands, as NUMBER@ID")


def _picked(rows: Rows, tie: Tie, kinds: str) -> tuple[int, Quantity, str]:
    """A tie's value among those of a query, with its position and the text in its row."""
    found: list[tuple[int, Quantity | None, str]] = []
    for number, row in enumerate(rows.values):
        values = [_quantity(cell, kinds, is_alone=len(row) == 1) for cell in row]
        labels = [str(c) for c, v in zip(row, values, strict=True) if v is None and c is not None]
        found += (
            (number * len(row) + column, value, " ".join([*labels, str(column)]) * bool(labels))
            for column, (cell, value) in enumerate(zip(row, values, strict=True))
            if value is not None or cell is None
        )
    if tie.saved and tie.label and tie.count > 1:
        found = [entry for entry in found if entry[2] == tie.label]
        if len(found) != 1:
            raise FormulaError("the query no longer gives one row under the same label")
    elif len(found) != tie.count:
        raise FormulaError(f"the query gives {len(found)} values for {tie.count} blanks")
    position, value, label = found[tie.position if len(found) > 1 else 0]
    if value is None:
        raise FormulaError("the query gives NULL: check its filter")
    return position, value, label


def _quantity(cell: object, kinds: str, *, is_alone: bool) -> Quantity | None:
    """A value of a query. Text is a label, unless it is a date or a time and one is wanted."""
    if isinstance(cell, int | float):
        return Quantity(float(cell))
    wanted = ("date", "time") if kinds == "any" and is_alone else kinds.split()
    if (
        "time" in wanted
        and (clock := _CLOCK.fullmatch(str(cell)))
        and (kinds != "any" or len(str(cell)) < 10)
    ):
        return Quantity(int(clock[1]) + int(clock[2]) / 60)
    if (is_alone or "date" in wanted) and (day := _DAY.match(str(cell))):
        try:
            return Quantity(date.fromisoformat(day[0]))
        except ValueError:
            return None
    return None
