from support.cases import case_of

from sverka.checks.disputes import disputes


def sides(*rollouts):
    found = disputes(case_of("Nothing.", *rollouts))
    return [{position.value: position.rollouts for position in d.positions} for d in found]


def test_one_value_in_other_units_or_rounding_is_one_position():
    assert sides(
        "Net revenue was $4.2 million. Staff numbered 310.",
        "Staff numbered 310. Net revenue was $4,236,000.",
        "Net revenue was $5.1 million. Staff numbered 310.",
    ) == [{"$4.2 million": ["r1", "r2"], "$5.1 million": ["r3"]}]


def test_what_most_rollouts_give_and_one_lacks_is_a_dispute():
    both = "Revenue was $5. Staff numbered 310."
    assert sides(both, both, "Revenue was $5.") == [{"310": ["r1", "r2"], None: ["r3"]}]


def test_cells_meet_by_their_labels_in_any_order():
    first = {"t.csv": "Region,Sales,Cost\nNorth,410,90\nSouth,520,80\n"}
    second = {"t.csv": "Region,Cost,Sales\nSouth,80,250\nNorth,90,410\n"}
    assert sides(first, second) == [{"520": ["r1"], "250": ["r2"]}]


def test_fields_meet_by_their_paths():
    first, second = ({"a.json": f'{{"total": 12, "payer": "{name}"}}'} for name in ("Ash", "Elm"))
    assert sides(first, second) == [{"Ash": ["r1"], "Elm": ["r2"]}]
