import json

import pytest
from support.inspecting import found, verdicts

TABLES = {
    "en": ("List every store.", "store,rent", ["Alder", "Birch", "Cedar", "Dover", "Elm"], "Fir"),
    "ru": (
        "Перечислите все точки.",
        "точка,аренда",
        ["Азов", "Бор", "Выкса", "Гусь", "Дно"],
        "Ейск",
    ),
    "zh": ("列出所有门店。", "门店,租金", ["北京", "上海", "广州", "深圳", "成都"], "武汉"),
    "de": (
        "Liste alle Filialen.",
        "Filiale,Miete",
        ["Aue", "Bonn", "Celle", "Düren", "Ems"],
        "Fürth",
    ),
}


def table(header, names, **other):
    rents = {name: 100 + 7 * number for number, name in enumerate(sorted(names))} | other
    return "\n".join([header, *(f"{name},{rents[name]}" for name in names)]) + "\n"


@pytest.fixture(params=TABLES)
def stores(request):
    task, header, names, stranger = TABLES[request.param]
    source = table(header, names)

    def check(name, text):
        return found(name, {"stores.csv": source}, {"out.csv": text}, task)

    return check, source, header, names, stranger


def test_a_copied_value_must_equal_its_source_in_any_order(stores):
    check, _, header, names, _ = stores
    assert [f.verdict for f in check("field-value", table(header, names[::-1]))] == ["supported"]
    _, wrong = check("field-value", table(header, names, **{names[2]: 999}))
    assert (wrong.verdict, wrong.value) == ("suspect", "999")


def test_a_record_that_no_source_has(stores):
    check, source, _, _, stranger = stores
    assert check("unknown-record", source + "Total,570\n") == []
    assert [f.value for f in check("unknown-record", f"{source}{stranger},50\n")] == [stranger]


def test_a_record_that_is_left_out(stores):
    check, source, _, names, _ = stores
    assert check("missing-record", source) == []
    (finding,) = check("missing-record", source.rsplit("\n", 2)[0])
    assert names[-1] in finding.text


def test_a_filter_rightly_drops_records_and_a_worked_out_column_rightly_differs():
    _, header, names, _ = TABLES["en"]
    sources = {"stores.csv": table(header, names)}
    fewer = {"out.csv": table(header, names[:-1])}
    assert found("missing-record", sources, fewer, "List all stores with rent under 125.") == []
    raised = {"out.csv": table(header, names, **dict.fromkeys(names, 200))}
    assert found("field-value", sources, raised, "Set the new rent.") == []


def test_json_is_compared_with_a_table_field_by_field():
    _, header, names, _ = TABLES["en"]
    rents = [100, 107, 114, 121, 182]
    rows = [{"store": name, "rent": rent} for name, rent in zip(names, rents, strict=True)]
    _, wrong = found("field-value", {"s.csv": table(header, names)}, {"o.json": json.dumps(rows)})
    assert (wrong.value, wrong.evidence[0].value) == ("182", "128")


@pytest.mark.parametrize("key", ["total", "итог", "合计", "Größe"])
def test_json_must_parse_and_have_the_fields_of_the_example(key):
    task = f'Return {{"id": 1, "unit": "...", "{key}": 0}}'
    whole = {"out.json": f'{{"id": 7, "unit": "kg", "{key}": 3}}'}
    assert verdicts("invalid-json", "x", whole) == verdicts("missing-field", "x", whole, task) == []
    assert verdicts("invalid-json", "x", {"out.json": whole["out.json"][:-1]}) == ["refuted"]
    (finding,) = found("missing-field", "x", {"out.json": '{"id": 7, "unit": "kg"}'}, task)
    assert key in finding.reason
