"""The printed page against its tags, in the markup of several filing agents."""

import cProfile
import pstats
from decimal import Decimal

import pytest
from support.draft import BEFORE, LAST_YEAR, NOW, YEAR, Draft

import auditflow

DATES = ("December 31, 2025", "December 31, 2024")
YEARS = ("Year ended December 31, 2025", "Year ended December 31, 2024")
LINES = {"Cash": (1200, 1100), "Inventory": (3400, 3150), "Goodwill": (560, 580)}


def spanning(text):
    """The `$` has a cell only where it is printed, and hidden cells take no room."""
    first = "<td>$</td><td>" if text.startswith("$") else '<td colspan="2">'
    return f'{first}<span>{text.lstrip("$")}</span></td><td/><td style="display: none"/>'


def split(text):
    """The `$` and each bracket stand in the cells beside the number."""
    opening = "$" * text.startswith("$") + "(" * text.endswith(")")
    number, closing = text.strip("$()"), ")" * text.endswith(")")
    return f"<td><p>{opening}</p></td><td><p>{number}</p></td><td><p>{closing}&#160;</p></td>"


def nested(text):
    text = f'<div style="display:inline"><font><b>{text}</b></font><!-- x --></div>'
    return f"<td>&#8203;</td><td><div><font>{text}<sup>1</sup></font></div></td><td> </td>"


def table(rows, headings=DATES, above="(In thousands, except per share data)", cell=split):
    top = "".join(f'<th colspan="3">{heading}</th>' for heading in headings)
    body = "\n".join(f"<tr><td>{row[0]}</td>{''.join(map(cell, row[1:]))}</tr>" for row in rows)
    return f"<p>{above}</p><table><tr><td/>{top}</tr>\n{body}</table>"


def in_note(draft, markup):
    draft.text("ex:NoteTextBlock", "Note")
    return draft._tag(draft.facts.pop(), inline=True).replace(">Note<", f">{markup}<")


def lines(draft, periods=(NOW, BEFORE), **changes):
    """Three lines in thousands. A change, such as `Cash0`, gives a cell's options or its text."""
    rows = []
    for name, values in LINES.items():
        draft.show("BalanceSheet", name)
        row = [name]
        for column, (value, period) in enumerate(zip(values, periods, strict=True)):
            change = changes.get(f"{name}{column}", {})
            if not isinstance(change, str):
                options = {"period": period, "scale": 3, "decimals": -3, "shown": "{}"} | change
                change = options.pop("shown").format(draft.printed(name, value, **options))
            row.append("$" * (name == "Cash") + change)
        rows.append(row)
    return rows


def findings(draft, body):
    draft.body = body
    result = draft.audit("TIE-PAGE", inline=True)
    assert result.rules[0].status in ("passed", "failed"), result.rules[0].reason
    return result.findings


@pytest.fixture(params=[spanning, split, nested])
def cell(request):
    return request.param


def test_a_sound_statement_passes(draft, cell):
    assert findings(draft, table(lines(draft), cell=cell)) == []


def test_an_instance_has_no_page(draft):
    draft.fact("Cash", 5)
    [rule] = draft.audit("TIE-PAGE").rules
    assert rule.status == "not_applicable"
    assert "page was not checked" in rule.reason


def test_a_statement_that_is_no_table_is_listed_as_not_checked(draft):
    draft.show("BalanceSheet", "Cash")
    draft.fact("Cash", 5)
    assert "no table on the page" in draft.audit("TIE-PAGE", inline=True).model_dump_json()


def test_a_number_with_no_tag(draft, cell):
    [found] = findings(draft, table(lines(draft, Inventory1="3,150"), cell=cell))
    assert (found.case.code, found.case.concept) == ("TIE-PAGE.1", "us-gaap:Inventory")
    assert '3,150 under "December 31, 2024"' in found.message


def test_a_line_with_no_tag_is_one_finding(draft):
    draft.labels["Assets"] = "Total assets"
    draft.show("BalanceSheet", "Assets")
    [found] = findings(draft, table([*lines(draft), ["Total assets", "5,160", "4,830"]]))
    assert found.case.concept == "us-gaap:Assets"
    assert "5,160 and 4,830" in found.message


def test_a_column_with_no_tag_is_one_finding(draft):
    rows = lines(draft, Cash1="1,100", Inventory1="3,150", Goodwill1="580")
    [found] = findings(draft, table(rows))
    assert 'The column "December 31, 2024"' in found.message


def test_references_years_dashes_and_hidden_facts_need_no_tag(draft):
    hidden = '<span style="-sec-ix-hidden:f1">580</span>'
    rows = [[label, "12", *cells] for label, *cells in lines(draft, Goodwill1=hidden)]
    rows = [["", "", "2025", "2024"], *rows, ["Commitments (Note 9)", "9", "&#8212;", "0"]]
    assert findings(draft, table(rows, ("Note", "December 31,", "December 31,"))) == []


@pytest.mark.parametrize(
    "untagged, count", [(["Cash0"], 1), (["Cash0", "Cash1", "Goodwill0", "Goodwill1"], 0)]
)
def test_in_a_note_the_rest_of_the_row_or_column_must_be_tagged(draft, untagged, count):
    rows = lines(draft, **dict.fromkeys(untagged, "77"))
    assert len(findings(draft, in_note(draft, table(rows)))) == count


def test_a_fact_in_another_year(draft, cell):
    [found] = findings(draft, table(lines(draft, Cash1={"period": "2023-12-31"}), cell=cell))
    assert (found.case.code, found.case.concept) == ("TIE-PAGE.2", "us-gaap:Cash")
    assert 'tagged for 2023-12-31, but the page shows it for "December 31, 2024"' in found.message


def test_a_mistyped_context_is_one_finding(draft):
    [found] = findings(draft, table(lines(draft, (NOW, "2023-12-31"))))
    assert found.message.startswith("3 figures")


def test_two_facts_in_the_same_wrong_year_are_two_findings(draft):
    wrong = {"period": "2023-12-31"}
    body = table(lines(draft, Cash1=wrong)) + table(lines(draft, Goodwill1=wrong))
    assert {f.case.concept for f in findings(draft, body)} == {"us-gaap:Cash", "us-gaap:Goodwill"}


@pytest.mark.parametrize(
    "heading, period, fits",
    [
        ("Three Months Ended<br/>Sept. 30, 2025", "2025-07-01/2025-09-30", True),
        ("Three Months Ended<br/>Sept. 30, 2025", "2025-01-01/2025-09-30", False),
        ("Thirty-nine weeks ended September 30, 2025", "2024-12-29/2025-09-27", True),
        ("Thirty-nine weeks ended September 30, 2025", "2025-06-29/2025-09-27", False),
        ("Year ended 31 December 2025", YEAR, True),
        ("Year ended 31 December 2023", YEAR, False),
        ("12/31/25", YEAR, True),
        ("12/31/23", YEAR, False),
        ("Fiscal 2023", YEAR, False),
        ("From March 3, 2021 (inception) to December 31, 2025", "2021-03-03/2025-12-31", True),
        ("Notes due June 30, 2031", YEAR, True),
        ("February 99, 2025", YEAR, True),
    ],
)
def test_headings_for_periods(draft, heading, period, fits):
    found = findings(draft, table(lines(draft, (period, LAST_YEAR)), (heading, YEARS[1])))
    assert len(found) == (not fits)


def test_a_heading_in_several_rows_beside_a_rowspan(draft):
    top = (
        '<tr><td rowspan="2">In thousands</td><td colspan="6">Years ended December 31,</td></tr>'
        '<tr><td colspan="3">2025</td><td colspan="3">2024</td></tr>'
    )
    rows = lines(draft, (YEAR, LAST_YEAR), Cash0={"period": "2025-10-01/2025-12-31"})
    [found] = findings(draft, table(rows, (), "").replace("<tr><td/></tr>", top))
    assert '"Years ended December 31, 2025"' in found.message


@pytest.mark.parametrize(
    "opening, movement, wrong",
    [(BEFORE, YEAR, []), ("2023-12-31", YEAR, ["Equity"]), (BEFORE, LAST_YEAR, ["Profit"])],
)
def test_balances_date_their_rows_and_the_movements_between(draft, opening, movement, wrong):
    draft.show("Equity", "Equity", "Profit")
    rows = [
        ["Balance at January 1, 2025", draft.printed("Equity", 10, opening)],
        ["Profit", draft.printed("Profit", 5, movement)],
        ["Balance at December 31, 2025", draft.printed("Equity", 15, NOW)],
    ]
    found = findings(draft, table(rows, ["Total"], ""))
    assert [finding.case.concept for finding in found] == [f"us-gaap:{name}" for name in wrong]


def test_an_opening_balance_stands_under_the_year_that_it_opens(draft):
    opening = [draft.printed("ex:Funds", 9, day, scale=3) for day in (BEFORE, "2023-12-31")]
    rows = [*lines(draft, (YEAR, LAST_YEAR)), ["Cash, beginning of year", *opening]]
    assert findings(draft, table(rows, YEARS)) == []


def test_years_to_come_head_what_is_owed_today(draft):
    rows = [[f"Year ended December 31, {y}", draft.printed(f"ex:Due{y}", 7)] for y in (2026, 2027)]
    assert findings(draft, in_note(draft, table(rows, ["Amount"], ""))) == []


@pytest.mark.parametrize(
    "change, expected",
    [({"sign": "-"}, 3_400_000), ({"shown": "({})"}, -3_400_000), ({"shown": "-{}"}, -3_400_000)],
)
def test_a_sign_against_the_page(draft, cell, change, expected):
    [found] = findings(draft, table(lines(draft, Inventory0=change), cell=cell))
    assert (found.case.code, Decimal(found.expected)) == ("TIE-PAGE.3", expected)


def test_a_negated_label_says_which_of_two_cells_is_wrong(draft):
    negated = "http://www.xbrl.org/2009/role/negatedLabel"
    parent_child = "http://www.xbrl.org/2003/arcrole/parent-child"
    draft.arc(parent_child, "BalanceSheet", "ex:Lines", "ex:Allowance", preferredLabel=negated)
    cells = [draft.printed("ex:Allowance", n, day, scale=3) for n, day in ((8, NOW), (-7, BEFORE))]
    [found] = findings(draft, table([*lines(draft), ["Allowance", *(f"({c})" for c in cells)]]))
    assert (found.case.period, Decimal(found.expected)) == (BEFORE, 7000)


def test_a_whole_line_in_brackets_is_only_a_way_to_show_it(draft):
    brackets = {"shown": "({})"}
    assert findings(draft, table(lines(draft, Goodwill0=brackets, Goodwill1=brackets))) == []


@pytest.mark.parametrize("above", ["(In thousands)", "($000s omitted)", "Balance sheets"])
def test_a_scale_against_the_heading_or_the_cells_around(draft, cell, above):
    [found] = findings(draft, table(lines(draft, Goodwill1={"scale": 6}), above=above, cell=cell))
    assert (found.case.code, Decimal(found.expected)) == ("TIE-PAGE.4", 580_000)


def test_a_whole_table_against_its_heading_is_one_finding(draft):
    [found] = findings(draft, table(lines(draft), above="(Dollars in millions)"))
    assert "5 more in the table" in found.message


@pytest.mark.parametrize(
    "above, unit, scale, fits",
    [
        ("(In thousands, except per share data)", "USD/shares", 0, True),
        ("(In thousands, except per share data)", "USD/shares", 3, False),
        ("(In thousands, except per share data)", "shares", 3, True),
        ("(In thousands, except per share data)", "shares", 0, True),
        ("(In thousands, except share and per share data)", "shares", 3, False),
        ("(In thousands, except shares, which are in millions)", "shares", 6, True),
        ("(In thousands, except shares, which are in millions)", "shares", 3, False),
    ],
)
def test_shares_and_amounts_per_share(draft, above, unit, scale, fits):
    cells = [draft.printed("ex:Line", 42, day, unit=unit, scale=scale) for day in (NOW, BEFORE)]
    assert len(findings(draft, table([*lines(draft), ["Basic", *cells]], above=above))) == (
        not fits
    )


@pytest.mark.parametrize(
    "concept, unit, scale, after, expected",
    [
        ("Debt", "USD", 9, "</b>&#160;<b>billion", None),
        ("Debt", "USD", 6, "</b>&#160;<b>billion", "21e9"),
        ("Debt", "USD", 6, " to $30 million", None),
        ("ex:Rate", "pure", -2, "%", None),
        ("ex:Rate", "pure", 0, " percent", "0.21"),
        ("ex:Spread", "pure", -2, " basis points", "0.0021"),
        ("ex:Dividend", "USD/shares", 0, " cents", "0.21"),
        ("dei:EntityCommonStockSharesOutstanding", "shares", 0, " shares", None),
        ("dei:EntityCommonStockSharesOutstanding", "shares", 3, " shares", "21"),
    ],
)
def test_a_scale_against_the_word_after_it(draft, concept, unit, scale, after, expected):
    tag = draft.printed(concept, 21, unit=unit, scale=scale)
    found = findings(draft, f"{table(lines(draft))}<p>It was <b>{tag}{after}</b> in all.</p>")
    assert [Decimal(f.expected) for f in found] == ([Decimal(expected)] if expected else [])


def test_a_tag_hidden_beside_a_rounded_number_is_not_read_with_its_word(draft):
    tag = draft.printed("ex:Fees", 2015, scale=3)
    text = f'<p>$2.0<span style="display:none">{tag}</span> million</p>'
    assert findings(draft, table(lines(draft)) + text) == []


def test_one_figure_with_two_wrong_tags_is_one_finding(draft):
    body = table(lines(draft, Cash0={"scale": 6})) + table(lines(draft, Cash0={"scale": 6}))
    [found] = findings(draft, body)
    assert "its other tags" in found.message


def test_a_part_of_a_table_may_have_its_own_scale(draft):
    cells = [draft.printed("ex:Managed", 9, day, scale=9) for day in (NOW, BEFORE)]
    assert findings(draft, table([*lines(draft), ["In billions:"], ["Managed", *cells]])) == []


def test_half_of_a_long_label_dates_nothing(draft):
    first, *rest = lines(draft, (YEAR, LAST_YEAR))
    rows = [first, ["Shares sold on May 5, 2021"], *rest]
    assert findings(draft, table(rows, ("This year", "Last year"))) == []


def test_a_footnote_mark_in_a_heading_is_no_number(draft):
    body = table(lines(draft, Cash0={"period": "2026-12-31"}), (*DATES, "(1)"))
    assert [found.case.code for found in findings(draft, body)] == ["TIE-PAGE.2"]


def test_a_date_in_a_line_s_description_is_not_its_period(draft):
    rows = lines(draft, Cash0={"period": BEFORE})
    rows[0][0] = rows[1][0] = "Common stock; 500 shares outstanding at December 31, 2025"
    assert [found.case.concept for found in findings(draft, table(rows))] == ["us-gaap:Cash"]


def test_work_for_each_line_stays_level(tmp_path, draft):
    def work(count):
        each, rows = Draft(tmp_path), []
        for n in range(count):
            days = NOW, "2020-12-31"
            cells = (each.printed(f"ex:Line{n}", n + 1, day, scale=3) for day in days)
            each.show("BalanceSheet", f"ex:Line{n}")
            rows += [[f"Line {n}", *cells], [f"Bare {n}", "12", "13"]]
        each.body = table(rows)
        path = each.write(inline=True)
        with cProfile.Profile() as profile:
            assert len(auditflow.audit(path, rules="TIE-PAGE", offline=True).findings) == 2
        stats = pstats.Stats(profile).stats
        own = (row for key, row in stats.items() if "page" in key[0].partition("auditflow")[2])
        return sum(row[1] for row in own) / count

    assert work(400) < 1.2 * work(40)


def test_odd_markup_is_read(draft):
    inner = table(lines(draft, Cash0={"scale": 6})).replace(
        "<td/>", '<td colspan="x" rowspan="-1"/>'
    )
    deep = "<font>" * 1500 + inner + "</font>" * 1500
    body = f'<td>stray</td><table><td colspan="99999999999">{deep}</td></table>'
    assert [found.case.concept for found in findings(draft, body)] == ["us-gaap:Cash"]


def test_a_page_s_words_are_not_read_as_a_template(draft):
    [found] = findings(draft, table([*lines(draft), ["{subject} {0}", "5,160", "4,830"]]))
    assert '"{subject} {0}"' in found.message


@pytest.mark.parametrize(
    "name, wrong",
    [
        ("aapl-q2-2025", []),
        ("reading/wk-q2-2022", []),
        ("series/nvda-20230129", ["ExpectedDividendRate"]),  # 0.1%, tagged with no scale
    ],
)
def test_real_filings(shared, name, wrong):
    result = auditflow.audit(shared / "filings" / f"{name}.zip", rules="TIE-PAGE", offline=True)
    assert [finding.case.concept[-20:] for finding in result.findings] == wrong
