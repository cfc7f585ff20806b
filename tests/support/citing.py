"""Helpers for scripted roles that cite what they were shown."""

import re


def seen(request):
    return "\n".join([request.prompt, *(r.result for t in request.turns for r in t.results)])


def cite(request, words):
    """The id of the first passage shown to this role that holds the words."""
    for passage in re.split(r"^(?=\[\w{6}\.\d+\] )", seen(request), flags=re.MULTILINE)[1:]:
        if words in re.split(r"\n(?!  )", passage)[0]:
            return passage[1 : passage.index("]")]
    raise AssertionError(f"{request.role} was not shown {words!r}")


def echo_claims(request):
    """A synthesis that repeats each claim that it is given."""
    claims = re.findall(r"^- (k\d+) \(.*?\): (.*)$", request.brief, flags=re.MULTILINE)
    return {"statements": [{"text": text, "claims": [key]} for key, text in claims]}


def played(result):
    return sorted((role.role, role.lane, role.round) for role in result.roles)
