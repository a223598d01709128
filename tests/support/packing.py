"""Packs an unpacked filing in the shapes in which users have one."""

import binascii
import io
import tarfile
import zipfile

ACCESSION = "0000000001-26-000001"
_SCRIPTS = '<script >bazadebezolkohpepadr="1"</script><script src="/akam/13/6" defer></script>'
_PIXEL = '<noscript><img src="/akam/pixel?a=1&b=2"></noscript>'
_SITE = "https://www.example.com/xbrl/2025/"


def from_sec_gov(page):
    return page.replace("</head>", f"{_SCRIPTS}</head>").replace("</body>", f"{_PIXEL}</body>")


def zipped(folder, path, prefix=""):
    with zipfile.ZipFile(path, "w") as archive:
        for file in sorted(folder.iterdir()):
            archive.write(file, prefix + file.name)
        archive.writestr("__MACOSX/._ex.htm", b"\0\5\x16\7")
    return path


def tarred(folder, path):
    with tarfile.open(path, "w" if path.suffix == ".tar" else f"w:{path.suffix[1:]}") as archive:
        archive.add(folder, folder.name)
    return path


def wrapped(name, text, kind="10-K", inner="XBRL"):
    """One document as it stands in a full submission."""
    body = f"<{inner}>\n{text}</{inner}>\n" if inner else text
    return (
        f"<DOCUMENT>\n<TYPE>{kind}\n<SEQUENCE>1\n<FILENAME>{name}\n<DESCRIPTION>{kind}\n"
        f"<TEXT>\n{body}</TEXT>\n</DOCUMENT>\n"
    )


def full_submission(folder, path, loose=True, zipped_too=True):
    files = sorted(folder.iterdir()) if loose else []
    documents = [wrapped(file.name, file.read_text()) for file in files]
    documents.append(wrapped("R1.htm", "<html><p>Cover<br>\n", "XML", None))
    if zipped_too:
        name, data = f"{ACCESSION}-xbrl.zip", zipped(folder, io.BytesIO()).getvalue()
        lines = "".join(f"{_uuencoded(data[at : at + 45])}\n" for at in range(0, len(data), 45))
        documents.append(wrapped(name, f"begin 644 {name}\n{lines}\nend\n", "ZIP", None))
    path.write_text(
        f"<SEC-DOCUMENT>{ACCESSION}.txt : 20260306\n<SEC-HEADER>{ACCESSION}.hdr.sgml : 20260306\n"
        f"ACCESSION NUMBER:\t\t{ACCESSION}\n</SEC-HEADER>\n{''.join(documents)}</SEC-DOCUMENT>\n"
    )
    return path


def _uuencoded(row):
    """As EDGAR does: a short row is padded with ones, and spaces at the end are trimmed."""
    return chr(32 + len(row)) + binascii.b2a_uu(row + b"\1" * (-len(row) % 3))[1:].decode().rstrip()


def report_package(folder, path):
    """The page refers to its schema by a web address, which the catalog maps into the package."""
    page = (folder / "ex.htm").read_text().replace('"ex.xsd"', f'"{_SITE}ex.xsd"')
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr(
            "acme/META-INF/reportPackage.json",
            '{"documentInfo": {"documentType": "https://xbrl.org/report-package/2023/xbri"}}',
        )
        archive.writestr(
            "acme/META-INF/catalog.xml",
            '<catalog xmlns="urn:oasis:names:tc:entity:xmlns:xml:catalog"><rewriteURI '
            f'uriStartString="{_SITE}" rewritePrefix="../www.example.com/xbrl/2025/"/></catalog>',
        )
        archive.writestr("acme/reports/ex.xhtml", page)
        archive.write(folder / "ex.xsd", "acme/www.example.com/xbrl/2025/ex.xsd")
    return path


def rewritten(path, old, new, count=-1):
    text = path.read_text()
    assert old in text
    path.write_text(text.replace(old, new, count))
    return path
