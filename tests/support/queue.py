"""Results with many findings, and reading the queue's pages."""

import hashlib

import lxml.html


def filing_with(example, name, impacts, cik="1", **changes):
    """A draft with a finding for each name, as in {"a1": 0.5}. Its letter is its problem."""
    model = example.findings[0]
    findings = [
        model.model_copy(
            update={
                "id": hashlib.sha256(f"{name} {label}".encode()).hexdigest()[:16],
                "key": f"{cik} {label}",
                "problem": f"{cik}:{label.rstrip('0123456789')}",
                "label": label,
                "impact": impact,
                "focus": None,
                **changes,
            }
        )
        for label, impact in impacts.items()
    ]
    filing = {"sha256": hashlib.sha256(name.encode()).hexdigest(), "source": name, "cik": cik}
    emptied = {"causes": [], "cause_groups": [], "layouts": []}
    return example.model_copy(
        update={"filing": example.filing.model_copy(update=filing), "findings": findings, **emptied}
    )


def ids_of(result):
    return {finding.label: finding.id for finding in result.findings}


def parsed(reply, status=200):
    assert reply.status_code == status, reply.text
    return lxml.html.fromstring(reply.text, base_url=str(reply.url))


def read(client, path, status=200):
    return parsed(client.get(path), status)


def words(element):
    return " ".join(element.text_content().split())


def listed(page):
    return page.xpath("//a[@data-row]/@href")


def rows(page):
    return page.xpath("//a[@data-row]/text()")


def follow(client, page, key):
    """The page that a key leads to, if it has a link."""
    address = page.xpath(f"//a[@aria-keyshortcuts='{key}']/@href")
    return read(client, address[0]) if address else None


def submit(client, page, status=200, field="note", **typed):
    """Sends the form that has this field, as a browser would."""
    [form] = page.xpath(f"//form[.//*[@name='{field}']]")
    values = {}
    for name, value in form.form_values():
        values.setdefault(name, []).append(value)
    return parsed(client.post(form.action or page.base_url, data=values | typed), status)
