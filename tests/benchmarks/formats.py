"""Copies a plain ARFF table into the other formats, without Coppice's help. Row weights are dropped."""

import re
import zipfile
from collections.abc import Iterator
from itertools import chain, takewhile
from pathlib import Path

import cache

SPREADSHEET = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
RELATION = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
PACKAGE = "http://schemas.openxmlformats.org/package/2006"


def labels_of(arff: Path) -> list[list[str]]:
    """Each column's labels; none if it is numeric."""
    with arff.open() as file:
        header = takewhile(lambda line: not line.lower().startswith("@data"), file)
        found = [re.search(r"\{(.*)\}", line) for line in header if line.lower().startswith("@attribute")]
    return [match[1].split(",") if match else [] for match in found]


def rows_of(arff: Path) -> Iterator[list[str]]:
    zeros = [labels[0] if labels else "0" for labels in labels_of(arff)]
    with arff.open() as file:
        for line in map(str.strip, file):
            if line.startswith("{"):
                row = zeros.copy()
                for place, cell in map(str.split, line[1:-1].split(",")):
                    row[int(place)] = cell
                yield row
            elif line and line[0] not in "%@":
                yield line.split(",")[:len(zeros)]


def names_of(arff: Path) -> list[str]:
    return [f"a{place}" for place in range(len(labels_of(arff)))]


def write_rows(path: Path, rows: Iterator[list[str]]) -> None:
    with path.open("w") as out:
        out.writelines(",".join(row) + "\n" for row in rows)


def csv(arff: Path) -> Path:
    return cache.cached(f"{arff.stem}.csv", lambda path: write_rows(path, chain([names_of(arff)], rows_of(arff))))


def c45(arff: Path) -> Path:
    *attributes, classes = labels_of(arff)
    lines = [",".join(classes)]
    lines += [f"{name}: {','.join(labels) or 'continuous'}" for name, labels in zip(names_of(arff), attributes)]
    cache.cached(f"{arff.stem}.names", lambda path: path.write_text(".\n".join(lines) + ".\n"))
    return cache.cached(f"{arff.stem}.data", lambda path: write_rows(path, rows_of(arff)))


def relations(**targets: str) -> str:
    links = (f'<Relationship Id="{kind}" Type="{RELATION}/{kind}" Target="{to}"/>' for kind, to in targets.items())
    return f'<Relationships xmlns="{PACKAGE}/relationships">{"".join(links)}</Relationships>'


def column_letters(place: int) -> str:
    return (column_letters(place // 26 - 1) if place >= 26 else "") + chr(ord("A") + place % 26)


def write_workbook(path: Path, arff: Path) -> None:
    """With shared strings and a reference in each cell, as spreadsheets write them."""
    names = names_of(arff)
    texts = {text: place for place, text in enumerate(dict.fromkeys(chain(names, *labels_of(arff))))}
    letters = [column_letters(place) for place in range(len(names))]
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as book:
        book.writestr("_rels/.rels", relations(officeDocument="xl/workbook.xml"))
        book.writestr("xl/_rels/workbook.xml.rels", relations(worksheet="sheet.xml", sharedStrings="strings.xml"))
        book.writestr("xl/workbook.xml", f'<workbook xmlns="{SPREADSHEET}" xmlns:r="{RELATION}"><sheets>'
                      '<sheet name="Table" sheetId="1" r:id="worksheet"/></sheets></workbook>')
        strings = "".join(f"<si><t>{text}</t></si>" for text in texts)
        book.writestr("xl/strings.xml", f'<sst xmlns="{SPREADSHEET}">{strings}</sst>')
        with book.open("xl/sheet.xml", "w", force_zip64=True) as sheet:
            sheet.write(f'<worksheet xmlns="{SPREADSHEET}"><sheetData>'.encode())
            for number, row in enumerate(chain([names], rows_of(arff)), 1):
                cells = (f'<c r="{letter}{number}" t="s"><v>{texts[cell]}</v></c>' if cell in texts
                         else f'<c r="{letter}{number}"><v>{cell}</v></c>'
                         for letter, cell in zip(letters, row) if cell != "?")
                sheet.write(f'<row r="{number}">{"".join(cells)}</row>'.encode())
            sheet.write(b"</sheetData></worksheet>")


def xlsx(arff: Path) -> Path:
    return cache.cached(f"{arff.stem}.xlsx", lambda path: write_workbook(path, arff))
