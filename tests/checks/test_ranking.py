from support.cases import case_of

from sverka.checks.ranking import rank

SOURCE = "The depot in Leeds shipped 4,200 parcels in March, and its vans drove 18,000 km."
RIGHT = "In March the depot in Leeds shipped 4,200 parcels."


def order(*rollouts, sources=SOURCE):
    return [standing.rollout for standing in rank(case_of(sources, *rollouts))]


def test_an_answer_in_the_sources_words_beats_an_invented_one():
    assert order("The famous harbour office delivered 9,900 letters.", RIGHT) == ["r2", "r1"]


def test_an_empty_or_refusing_answer_never_wins():
    refusal = "I cannot say what the depot in Leeds shipped in March."
    assert order("", refusal, refusal, "Roughly nine thousand.")[0] == "r4"


def test_agreement_decides_between_figures_that_no_source_has():
    answers = [f"The depot shipped {count} parcels a day." for count in (153, 135, 135.2)]
    assert order(*answers)[-1] == "r1"


def test_a_fault_that_code_found_counts_against_a_rollout():
    assert order(f"{RIGHT[:-1]} (depot.pdf).", f"{RIGHT[:-1]}, we are told.") == ["r2", "r1"]
