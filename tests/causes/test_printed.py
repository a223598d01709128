"""The printed page as evidence: it calls for some repairs, and rules out others."""

from support.draft import BEFORE, NOW

LINES = {"Cash": (1200, 1100), "Inventory": (3400, 3150), "Land": (560, 580)}
HEADINGS = "<tr><td/><th>December 31, 2025</th><th>December 31, 2024</th></tr>"


def page(draft, lines=LINES, **changes):
    """A table in thousands. A change, such as `Cash0`, gives one tag's options."""
    rows = []
    for name, values in lines.items():
        draft.show("BalanceSheet", name)
        cells = []
        for column, (value, period) in enumerate(zip(values, (NOW, BEFORE), strict=True)):
            options = {"period": period, "scale": 3, "decimals": -3}
            tag = draft.printed(name, value, **options | changes.get(f"{name}{column}", {}))
            cells.append(f"<td>{tag}</td>")
        rows.append(f"<tr><td>{name}</td>{''.join(cells)}</tr>")
    draft.body = f"<p>(In thousands)</p><table>{HEADINGS}{''.join(rows)}</table>"
    return draft.audit("all", inline=True)


def with_total(draft, cash, **changes):
    draft.calculation("BalanceSheet", "Assets", list(LINES))
    return page(draft, LINES | {"Cash": (cash, 1100), "Assets": (5160, 4830)}, **changes)


def test_a_scale_that_the_heading_contradicts_is_repaired_with_no_sum(draft):
    [cause] = page(draft, Land0={"scale": 6}).causes
    assert (cause.kind, cause.proposed, cause.singled_out) == ("scale", 560_000, True)
    assert (cause.edits[0].after.decimals, cause.changes_figure) == ("-3", False)


def test_a_sign_that_the_page_does_not_print_is_removed(draft):
    [cause] = page(draft, Land0={"sign": "-"}).causes
    assert (cause.kind, cause.proposed, cause.singled_out) == ("sign", 560_000, True)


def test_a_figure_gets_the_date_of_its_column(draft):
    cause = page(draft, Land0={"period": BEFORE}).causes[0]
    assert (cause.kind, cause.singled_out, cause.edits[0].after.period) == ("period", True, NOW)


def test_a_tenfold_tag_has_its_scale_changed_and_not_its_digits(draft):
    [cause] = with_total(draft, 1200, Cash0={"scale": 4}).causes
    assert ([edit.kind for edit in cause.edits], cause.proposed) == (["scale"], 1_200_000)


def test_zeros_too_many_on_the_page_are_a_change_of_the_figure(draft):
    [cause] = with_total(draft, 1_200_000).causes
    assert ([edit.kind for edit in cause.edits], cause.proposed) == (["value"], 1_200_000)
    assert cause.changes_figure


def test_a_sign_that_would_close_the_sum_is_not_offered_against_the_page(draft):
    draft.calculation("BalanceSheet", "ex:Net", ["ex:Gains", "ex:Other"])
    lines = {"ex:Gains": (3417, 3150), "ex:Other": (562, 580), "ex:Net": (2855, 3730)}
    result = page(draft, lines)
    assert any(finding.arithmetic for finding in result.findings)
    assert "sign" not in [cause.kind for cause in result.causes]


def test_digits_are_never_cut_to_suit_a_scale_that_no_page_has(draft):
    draft.calculation("BalanceSheet", "Assets", list(LINES))
    lines = LINES | {"Assets": (5160, 4830)}
    causes = page(draft, lines, Land0={"scale": 4, "decimals": -4}).causes
    assert [(cause.proposed, cause.changes_figure) for cause in causes] == [(560_000, False)]
