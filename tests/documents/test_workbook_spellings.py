"""Formulas and notes are stored as the file format wants them, which is not as Excel shows them."""

import pytest
from lxml import etree
from support.office import parts_of
from support.reading import edited, read
from support.workbooks import SHEET, book, cells_of, respelled

from sverka.documents.workbook.arrays import needs_array_entry
from sverka.documents.workbook.formulas import as_stored
from sverka.records.edit import Remark, SetCell

ROWS = [[1, 10], [2, 20], [3, 30]]


@pytest.mark.parametrize(
    ("shown", "stored"),
    [
        ("=T[@x]*T[@[Unit price]]", "T[[#This Row],[x]]*T[[#This Row],[Unit price]]"),
        ("=SUM(T[@[a]:[b]],T[@])", "SUM(T[[#This Row],[a]:[b]],T[#This Row])"),
        (
            "=SUM(A1#,'My data'!$B$2#)",
            "SUM(_xlfn.ANCHORARRAY(A1),_xlfn.ANCHORARRAY('My data'!$B$2))",
        ),
        ("=@A1:A3*2+@INDEX(A:A,(1))", "_xlfn.SINGLE(A1:A3)*2+_xlfn.SINGLE(INDEX(A:A,(1)))"),
        ('=IFERROR(Main!#REF!,"a@b A1#")&T[#All]', 'IFERROR(Main!#REF!,"a@b A1#")&T[#All]'),
    ],
)
def test_shorthands_get_their_file_spellings(shown, stored):
    assert as_stored(shown) == stored


@pytest.mark.parametrize(
    ("formula", "is_array"),
    [
        ("=SUM(A1:A3*B1:B3)", True),
        ("=MAX(IF(A1:A3>1,B1:B3))", True),
        ("=SUM(LEN(A1:A3))", True),
        ("=INDEX(B1:B3,MATCH(1,(A1:A3=2)*(B1:B3>5),0))", True),
        ("=SUMPRODUCT(IF(A1:A3>1,B1:B3))", True),
        ("=SUMPRODUCT(A1:A3*B1:B3)", False),
        ("=SUM(A1:A3)*2-SUM(B1:B3)", False),
        ('=SUMIF(A1:A3,">"&A1,B1:B3)+VLOOKUP(A1,A1:B3,2,FALSE)', False),
        ("=T[[#This Row],[x]]*2", False),
    ],
)
def test_which_formulas_are_arrays(formula, is_array):
    assert needs_array_entry(formula, ()) is is_array


def test_a_formula_over_whole_ranges_is_stored_as_an_array():
    change = SetCell(file="a.xlsx", locator="Main!D2", formula="=SUM(A1:A3*B1:B3)")
    data = edited("a.xlsx", book(ROWS), change)
    assert b'<f t="array" ref="D2">SUM(A1:A3*B1:B3)</f><v>140</v>' in parts_of(data)[SHEET]


def test_a_plain_formula_takes_from_a_range_only_the_cell_in_its_own_row():
    formula = "=SUM(A1:A3*B1:B3)"
    cells = cells_of(
        read("a.xlsx", book(ROWS, D2=formula, D5=formula, E2="=SUM(CHOOSE(2,A1:A3,B1:B3))"))
    )
    assert cells["E2"].value == 60
    assert (cells["D2"].value, cells["D5"].value) == (40, "#VALUE!")


def test_a_note_is_added_before_the_phonetic_settings():
    remark = Remark(file="a.xlsx", locator="Main!A1", text="Why?")
    part, ending = "xl/comments.xml", ("</text>", '<phoneticPr fontId="0"/></text>')
    data = edited(
        "a.xlsx", respelled(edited("a.xlsx", book(ROWS), remark), ending, part=part), remark
    )
    text = etree.fromstring(parts_of(data)[part]).find(".//{*}text")
    assert [etree.QName(child).localname for child in text] == ["r", "r", "phoneticPr"]
