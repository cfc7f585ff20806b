import re
from itertools import combinations

import pytest

from sverka.language.cues import _CUES, cue, says


@pytest.mark.parametrize("name", _CUES)
def test_the_quick_first_look_loses_no_cue_in_any_case(name):
    words = re.findall(r"[^\W\d_]+(?: [^\W\d_]+)*", _CUES[name])
    words += map(" ".join, combinations(words[:8], 2))
    texts = [form for word in words for form in (word, word.upper(), f"In 2025, {word.title()}.")]
    found = [text for text in texts if cue(name).search(text)]
    assert found
    assert [text for text in texts if says(name, text)] == found
