import re


def test_a_changed_finding_is_open_again_and_a_decision_is_on_what_the_page_showed(
    client, store, example
):
    seen = example.findings[2]
    page = client.get(f"/findings/{seen.id}").text
    form = {"state": "waived", "by": "Kim", "note": "Small."}
    form["seen"] = re.search(r'name="seen" value="(\d+)"', page)[1]
    larger = seen.model_copy(update={"reported": seen.reported * 10})
    store.save(example.model_copy(update={"findings": [larger]}))

    page = client.post(f"/findings/{seen.id}", data=form).text
    assert "Open again" in page and "now it is -3,100,000" in page and "Small." in page
    assert "Changed since Kim marked it waived" in client.get("/findings?review=open").text
    [item] = client.get("/api/findings?review=open").json()["items"]
    assert (item["review"], item["earlier_review"]["state"]) == (None, "waived")
    assert [run["waived"] for run in client.get("/api/runs?latest=false").json()] == [0, 1]
