import re

from sverka.language.cues import _CUES, cue, says


def test_the_quick_first_look_loses_no_cue_in_any_case():
    found = 0
    for name, pattern in _CUES.items():
        for word in re.findall(r"[^\W\d_]+(?: [^\W\d_]+)*", pattern):
            for text in (word, word.upper(), f"In 2025, {word.title()}."):
                if cue(name).search(text):
                    assert says(name, text), (name, text)
                    found += 1
    assert found > 1000
