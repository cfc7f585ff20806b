from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sverka.protocols.review.synthesis import Voice, synthesize

VOICE = st.builds(
    Voice,
    prism=st.text("abc", min_size=1, max_size=3),
    weight=st.integers(1, 3),
    veto=st.booleans(),
    stance=st.sampled_from(["pass", "warn", "block", None]),
    critical=st.booleans(),
    failed=st.booleans(),
)
PANEL = st.lists(VOICE, max_size=13)
THRESHOLD = st.integers(1, 30)


@pytest.mark.parametrize(
    ("against", "in_favour", "threshold", "blocked"),
    [(1, 9, 1, True), (2, 3, 3, False), (3, 9, 3, True), (2, 2, 9, True), (0, 0, 1, False)],
)
def test_weights_threshold_and_ties(against, in_favour, threshold, blocked):
    stances = ["block"] * against + ["pass"] * in_favour + ["warn"]
    voices = [Voice("p", 1, False, stance) for stance in stances]
    assert synthesize(voices, threshold).blocked is blocked


@given(PANEL, VOICE, THRESHOLD)
def test_a_critical_finding_of_a_veto_prism_always_blocks(panel, voice, threshold):
    assert synthesize([*panel, replace(voice, veto=True, critical=True)], threshold).blocked


@given(PANEL, THRESHOLD)
def test_with_no_veto_and_no_block_nothing_blocks(panel, threshold):
    calm = [voice for voice in panel if voice.stance != "block" and not voice.veto]
    assert not synthesize(calm, threshold).blocked


@given(PANEL, THRESHOLD, st.randoms())
def test_order_does_not_matter(panel, threshold, random):
    assert synthesize(random.sample(panel, len(panel)), threshold) == synthesize(panel, threshold)


@given(PANEL, VOICE, THRESHOLD)
def test_more_doubt_never_lifts_a_block(panel, voice, threshold):
    outcomes = [
        synthesize([*panel, replace(voice, stance=stance)], threshold).blocked
        for stance in ("pass", "warn", "block")
    ]
    assert outcomes == sorted(outcomes)
    assert synthesize(panel, threshold).blocked >= synthesize(panel, threshold + 1).blocked


@given(PANEL, VOICE, THRESHOLD)
def test_one_failure_leaves_it_incomplete(panel, voice, threshold):
    assert not synthesize([*panel, replace(voice, failed=True)], threshold).complete
