"""run_exported.py TABLE.csv MODEL.{sql,py,c,pmml}: prints what an exported model predicts for each row."""

import csv
import ctypes
import math
import runpy
import sqlite3
import subprocess
import sys
from pathlib import Path

import pmml_reader


def by_sql(path, rows):
    database = sqlite3.connect(":memory:")
    names = ", ".join('"' + name.replace('"', '""') + '"' for name in rows[0])
    database.execute(f"CREATE TABLE data ({names})")
    database.executemany(f"INSERT INTO data VALUES ({', '.join('?' * len(rows[0]))})", [[*r.values()] for r in rows])
    return [found[0] for found in database.execute(path.read_text("utf-8"))]


def by_python(path, rows):
    return map(runpy.run_path(str(path))["predict"], rows)


def by_c(path, rows):
    probe = path.with_name("probe.c")
    probe.write_text(f'#include "{path.name}"\n'
                     "const char *column_name(int at) { return at < COPPICE_COLUMNS ? coppice_columns[at].name : 0; }\n"
                     "const char *class_name(int at) { return COPPICE_CLASSES ? coppice_classes[at] : 0; }\n")
    built = path.with_suffix(".so")
    subprocess.run(["cc", "-std=c99", "-Wall", "-Werror", "-shared", "-fPIC", probe, "-o", built, "-lm"], check=True)
    library = ctypes.CDLL(str(built))
    library.column_name.restype = library.class_name.restype = ctypes.c_char_p
    library.coppice_predict.restype = ctypes.c_double
    names = []
    while name := library.column_name(len(names)):
        names.append(name.decode())
    for row in rows:
        cells = (ctypes.c_char_p * len(names))(*(row[name] and row[name].encode() for name in names))
        found = library.coppice_predict(cells, None)
        if math.isnan(found):
            yield None
        else:
            yield library.class_name(int(found)).decode() if library.class_name(0) else found


def main():
    with open(sys.argv[1], encoding="utf-8-sig", newline="") as table:
        rows = [{name: None if cell in ("", "?") else cell for name, cell in row.items()}
                for row in csv.DictReader(table)]
    path = Path(sys.argv[2])
    run = {".sql": by_sql, ".py": by_python, ".c": by_c, ".pmml": pmml_reader.predictions}[path.suffix]
    for prediction in run(path, rows):
        print("?" if prediction is None else prediction)


main()
