"""Helpers for scripted roles that cite what they were shown."""

import re


def seen(request):
    return "\n".join([request.prompt, *(r.result for t in request.turns for r in t.results)])


def cite(request, words):
    """The id of the first passage shown to this role that holds the words."""
    for id, passage in re.findall(r"^(@\d+) (.*)", seen(request), flags=re.MULTILINE):
        if words in passage:
            return id
    raise AssertionError(f"{request.role} was not shown {words!r}")


def tied(request, text, words=None):
    """A sentence with each whole number cited at the passage that holds the words."""
    id = cite(request, words or text)
    return re.sub(r"(?<![\w.])\d+(?![\w]|\.\d)", rf"{{\g<0>{id}}}", text)


def echo_claims(request):
    """A synthesis that repeats each claim that it is given."""
    claims = re.findall(r"^- (k\d+) \(.*?\): (.*)$", request.brief, flags=re.MULTILINE)
    return {"lines": [re.sub(r" → [^}]*", "", text) + f" {{{key}}}" for key, text in claims]}


def played(result):
    return sorted((role.role, role.lane, role.round) for role in result.roles)
