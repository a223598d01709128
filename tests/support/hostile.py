"""Text that a page, a spreadsheet or a terminal might act on, and a filing that is full of it."""

MARKUP = '<img src=x onerror="document.title=1"></style></title><script>document.title=1</script>'
FORMULA = '=HYPERLINK("http://127.0.0.1:1","x")'
REORDERING = "Cash\u202e{{ 7 * 7 }}"
NOTE = f"{FORMULA} {MARKUP} \x1b[31m"


def fill(draft):
    """One finding, under rule 0126."""
    draft.facts = [fact for fact in draft.facts if fact[0] != "dei:EntityRegistrantName"]
    draft.text("dei:EntityRegistrantName", MARKUP)
    draft.role("Balance", title=f"@{MARKUP}")
    draft.calculation("Balance", "Assets", ["Cash", "Land"])
    draft.labels |= {"Assets": FORMULA, "Cash": REORDERING, "Land": MARKUP}
    for concept, value in (("Assets", -900), ("Cash", 100), ("Land", 200)):
        draft.fact(concept, value)
    return draft
