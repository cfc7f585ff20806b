import pytest
from support.verifying import corpus_of

from sverka.evidence.versions import Versions


def successors(tmp_path, files):
    versions = Versions(corpus_of(tmp_path, files)).all
    return {v.name: v.successor.name for v in versions if v.successor}


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("# Budget\n\nStatus: draft", "# Budget\n\nStatus: final"),
        ("# Budget\n\nVersion 2, approved", "# Budget\n\nVersion 3, approved"),
        ("# Budget\n\nVersion 4, not yet approved", "# Budget\n\nVersion 3, approved"),
        ("# Budget\n\nFinal draft", "# Budget\n\nApproved. Replaces the draft."),
        ("# Budget\n\nSuperseded", "# Budget"),
        ("# Budget\n\n1 May 2025", "# Budget\n\n9 May 2025. This replaces the earlier one."),
        ("# Смета\n\nЧерновик", "# Смета\n\nУтверждена директором"),
        ("# Смета\n\nНе утверждена", "# Смета"),
        ("# Haushalt\n\nEntwurf", "# Haushalt\n\nFreigegeben"),
        ("# 预算报告（草稿）", "# 预算报告（定稿）"),
    ],
)
def test_which_of_two_versions_governs(tmp_path, old, new):
    assert successors(tmp_path, {"a.md": old, "b.md": new}) == {"a.md": "b.md"}


def test_names_alone_can_say_it(tmp_path):
    files = {
        f"price_list_{mark}.csv": "Item,Price,Unit\nNut,4,each\n" for mark in ("v1", "v2", "v10")
    }
    assert set(successors(tmp_path, files).values()) == {"price_list_v10.csv"}


@pytest.mark.parametrize(
    "files",
    [
        {"stock_2025-01-31.md": "# Stock", "stock_2025-02-28.md": "# Stock"},
        {"report_2024_v1.md": "# Report 2024", "report_2025_v2.md": "# Report 2025"},
        {"sales_north_draft.md": "# Sales", "sales_south_final.md": "# Sales"},
        {"budget_draft.md": "# Budget", "lease_final.md": "# Lease"},
        {"a.md": "# Terms\n\nAll invoices are subject to approval.", "b.md": "# Terms"},
        {"lease.md": "# Lease", "lease_amendment_v2.md": "# Amendment to the lease\n\nSigned"},
    ],
)
def test_files_that_are_not_versions_of_each_other_all_stand(tmp_path, files):
    assert successors(tmp_path, files) == {}


OFFERS = {"final.md": "# Offer K-210", "scan.md": "# Offer K-233"}


@pytest.mark.parametrize(
    "notice",
    [
        "Please disregard K-210. We have accepted K-233.",
        "K-233 replaces K-210.",
        "Offer K-210 was replaced by K-233.",
        "Das Angebot K-210 wurde zurückgezogen, und wir haben K-233 angenommen.",
        "They withdrew final.md, so we signed the other one (233).",
    ],
)
def test_a_note_can_withdraw_a_file_by_its_reference(tmp_path, notice):
    assert successors(tmp_path, {**OFFERS, "note.txt": f"Hello,\n\n{notice}"}) == {
        "final.md": "scan.md"
    }


@pytest.mark.parametrize(
    "notice", ["They have not withdrawn K-210.", "If they withdraw K-210, we accept K-233."]
)
def test_a_denial_or_a_condition_withdraws_nothing(tmp_path, notice):
    versions = Versions(corpus_of(tmp_path, {**OFFERS, "note.txt": f"Hello,\n\n{notice}"}))
    assert all(version.governs for version in versions.all)
