"""Reading one of rule 0015's lists, as the DQC publishes it."""

import csv
import io


class ListError(ValueError):
    """Why a list cannot be read. The message is printed after the file's name."""


def read_list(url: str, data: bytes) -> dict[str, str]:
    """Concepts, each with the id that ends its rule code. Of a repeated one, the first counts."""
    try:
        lines = csv.reader(io.StringIO(data.decode("utf-8-sig"), newline=""))
        rows = [[cell.strip() for cell in row] for row in lines if "".join(row).strip()]
    except (UnicodeDecodeError, csv.Error):
        raise ListError("is not a CSV file in UTF-8") from None
    if not all(len(row) >= 2 and row[0].isdigit() for row in rows):
        raise ListError("is not a list of ids and concepts")
    if not rows and "_usgaap_" in url:
        raise ListError("is empty")
    # The US-GAAP list alone is published without prefixes.
    return {name if ":" in name else f"us-gaap:{name}": number for number, name, *_ in rows[::-1]}
