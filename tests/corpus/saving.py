"""Texts saved as other programs save them."""

import csv
import io
import json
import zipfile
import zlib

import pandas as pd
from docx import Document
from openpyxl import Workbook
from PIL import Image

import tokviz

SUBTITLES = {
    "a.srt": "1\n00:00:01,000 --> 00:00:02,500\n<i>밥 먹었니?</i>\nYes, at 12:30.\n\n"
    '2\n00:00:03,000 --> 00:00:04,000\n{\\an8}<font color="#ff0">Tom & Jo</font>\n',
    "a.vtt": "WEBVTT\nKind: captions\n\nNOTE made by hand\n\nintro\n00:01.000 --> 00:02.500 align:start\n"
    "<v Mina>밥<00:00:01.200><c> 먹었니?</c><00:00:01.900>\nYes, at 12:30.\n\nNOTE check\n\nsecond\n"
    "00:03.000 --> 00:04.000\nTom &amp; Jo\n",
    "a.smi": "<sami><head><title>영화</title><style><!-- P { color: white } --></style></head><body>\n"
    "<SYNC Start=1000><P Class=KRCC><i>밥 먹었니?</i><br>\nYes, at 12:30.\n<SYNC Start=2500><P Class=KRCC>&nbsp;\n"
    "<SYNC Start=3000><P Class=KRCC><font color=red>Tom &amp; Jo</font>\n</body></sami>",
    "a.ass": "[Script Info]\nScriptType: v4.00+\n\n[V4+ Styles]\n\n[Events]\n"
    "Dialogue: 0,0:00:01.00,0:00:02.50,Default,,0,0,0,,{\\i1}밥 먹었니?\\NYes, at 12:30.\n"
    "Comment: 0,0:00:01.00,0:00:02.50,Default,,0,0,0,,check\n"
    "Dialogue: 0,0:00:03.00,0:00:04.00,Default,,0,0,0,,Tom & Jo\n",
}


def named(data, name):
    file = io.BytesIO(data.encode() if isinstance(data, str) else data)
    file.name = name
    return file


def read(data, name="file.txt", **arguments):
    return tokviz.read_corpus(named(data, name), **arguments)


def as_csv(rows, **dialect):
    csv.writer(out := io.StringIO(), **dialect).writerows(rows)
    return out.getvalue()


def as_jsonl(records, **options):
    return "".join(json.dumps(record, **options) + "\n" for record in records)


def as_xlsx(**sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(out := io.BytesIO())
    return out.getvalue()


def as_parquet(records):
    return pd.DataFrame(records).to_parquet()


def as_zip(members):
    with zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return out.getvalue()


def as_picture(kind):
    Image.new("RGB", (40, 40), (65, 66, 10)).save(out := io.BytesIO(), kind)
    return out.getvalue()


def as_docx(paragraphs, table=()):
    document = Document()
    for paragraph in paragraphs:
        document.add_paragraph(paragraph)
    for cell, text in zip(document.add_table(1, len(table)).rows[0].cells, table, strict=True):
        cell.text = text
    document.save(out := io.BytesIO())
    return out.getvalue()


def as_pdf(pages):
    """Written out by the PDF specification, so that the reader is not tested against itself."""
    kids = " ".join(f"{4 + 2 * n} 0 R" for n in range(len(pages)))
    objects = [
        b"<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} >>".encode(),
        b"<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>",
    ]
    for lines in pages:
        shown = "".join(f"({line}) Tj 0 -14 Td " for line in lines)
        content = zlib.compress(f"BT /F1 12 Tf 50 800 Td {shown}ET".encode())
        page = "<< /Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] /Resources << /Font << /F1 3 0 R >> >>"
        objects.append(f"{page} /Contents {len(objects) + 2} 0 R >>".encode())
        objects.append(
            b"<< /Filter /FlateDecode /Length %d >>\nstream\n%s\nendstream" % (len(content), content)
        )
    body, places = b"%PDF-1.4\n", b""
    for number, each in enumerate(objects, 1):
        places += b"%010d 00000 n \n" % len(body)
        body += b"%d 0 obj\n%s\nendobj\n" % (number, each)
    size = len(objects) + 1
    ending = b"trailer\n<< /Size %d /Root 1 0 R >>\nstartxref\n%d\n%%%%EOF\n" % (size, len(body))
    return body + b"xref\n0 %d\n0000000000 65535 f \n" % size + places + ending
