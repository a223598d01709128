"""Reading the review app's pages without a browser."""

import lxml.html


def read(client, path, status=200):
    reply = client.get(path)
    assert reply.status_code == status, reply.text
    return lxml.html.fromstring(reply.text)


def words(element):
    return " ".join(element.text_content().split())


def listed(page):
    return page.xpath("//a[@data-row]/@href")
