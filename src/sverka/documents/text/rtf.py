"""Take out the HTML that Outlook wraps in RTF, as [MS-OXRTFEX] describes."""

import re

_TOKEN = re.compile(
    rb"((?:\\'[0-9a-fA-F]{2})+)|\\([a-zA-Z]+)(-?\d+)? ?|\\(.)|([{}])|([^\\{}\r\n]+)", re.DOTALL
)
_TABLES = (b"fonttbl", b"colortbl", b"stylesheet", b"info", b"pict")
_WORDS = {
    **{b"par": "\n", b"line": "\n", b"tab": "\t", b"emdash": "—", b"endash": "–", b"bullet": "•"},
    **{b"lquote": "‘", b"rquote": "’", b"ldblquote": "“", b"rdblquote": "”"},
}
_SYMBOLS = {b"{": "{", b"}": "}", b"\\": "\\", b"~": "\xa0", b"_": "-"}


def html_in(rtf: bytes) -> str:
    """The HTML, or nothing if the RTF was not made from any."""
    if b"\\fromhtml1" not in rtf[:200]:
        return ""
    page = re.search(rb"\\ansicpg(\d+)", rtf[:200])
    encoding = f"cp{int(page[1]) if page else 1252}"
    # For each open group: whether it is no part of the HTML, and whether RTF's own text is on.
    groups, parts, stand_in = [(False, False)], [], False
    for escaped, word, number, symbol, brace, plain in _TOKEN.findall(rtf):
        skipped, rtf_only = groups[-1]
        text = _WORDS.get(word) or _SYMBOLS.get(symbol, "")
        if brace:
            groups = [*groups, groups[-1]] if brace == b"{" else groups[:-1] or groups
        elif symbol == b"*" or word in _TABLES:
            groups[-1] = True, rtf_only
        elif word == b"htmltag":
            groups[-1] = False, False
        elif word == b"htmlrtf":
            groups[-1] = skipped, number != b"0"
        elif word == b"u" and number:
            text = chr(int(number) % 2**16)
        elif escaped or plain:
            # After a Unicode character comes one that stands in for it in older programs.
            data = plain or bytes.fromhex(escaped.replace(b"\\'", b"").decode())
            text = data[stand_in and b"\\uc0" not in rtf[:400] :].decode(encoding, "replace")
        stand_in = word == b"u"
        if not skipped and not rtf_only:
            parts.append(text)
    return "".join(parts).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
