import re


def test_a_screenings_counts_agree_with_its_list(example, store, client):
    screening = store.start_screening("Q3", names := ["a.zip", "b.zip", "c.zip"], ["0015"])
    for name in names:
        store.add_to_screening(screening, name, 1)
    page = client.get(f"/screenings/{screening}").text
    counts = {text: int(n) for n, text in re.findall(r"<b>(\d+)</b> (?:<a.*?>)?([^<]+)", page)}
    assert counts["with findings"] == page.count('<a data-row href="/runs/') == 1
    assert counts["identical to another file"] == 2 and sum(counts.values()) == 3
    assert "a.zip</a> is the same as b.zip, c.zip" in page
