"""A package's catalog, which says at which web addresses its files are meant to be."""

import posixpath

from auditflow.xbrl import markup

CATALOG = "META-INF/catalog.xml"


def catalog_addresses(catalog: str, root: markup.Element, names: list[str]) -> dict[str, str]:
    """The name that each address stands for. The longest matching rule wins."""
    rules = sorted(root.iter("{*}rewriteURI"), key=lambda r: len(r.get("uriStartString", "")))
    found = {}
    for rule in rules:
        start, prefix = rule.get("uriStartString", ""), rule.get("rewritePrefix", "")
        place = posixpath.normpath(posixpath.join(posixpath.dirname(catalog), prefix))
        folder = "" if place == "." else f"{place}/"
        for name in names:
            if name == place:
                found[start] = name
            elif name.startswith(folder):
                found[f"{start.rstrip('/')}/{name.removeprefix(folder)}"] = name
    return found
