"""The synthetic exports that bench/run reads."""
import functools
import random
import time
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path

Row = tuple[str, ...]
FIELDS = {"JOBNAME": 32, "JOBCOUNT": 8, "STATUS": 6, "SDLSTRTDT": 10, "SDLSTRTTM": 9, "STRTDATE": 10, "STRTTIME": 8,
          "ENDDATE": 10, "ENDTIME": 8, "SDLUNAME": 12, "AUTHCKNAM": 12, "AUTHCKMAN": 9, "PERIODIC": 8, "JOBCLASS": 8,
          "REAXSERVER": 20, "WPNUMBER": 8, "JOBLOG": 20}
FIRST, SPAN = 1_772_323_200, 14 * 86_400


@functools.cache
def moment(second: int, shown: bool) -> Row:
    return tuple(time.strftime("%d.%m.%Y %H:%M:%S" if shown else "%Y%m%d %H%M%S", time.gmtime(second)).split())


def job_runs(rows: int, shape: str = "usual", shown: bool = False) -> Iterator[Row]:
    """2,000 jobs over two weeks, in the order of TBTCO's key. The shape "distinct" gives each run a name of its own,
    and "overlapping" makes all run at once. With `shown`, dates and times are as on a screen."""
    dice = random.Random(1).random
    runs = rows // 2000
    for job in range(2000):
        for run in range(runs):
            planned = FIRST + job + run * (SPAN // runs)
            start = planned + int(dice() * 40)
            end = start + 5 + int(dice() * 195) + (FIRST + 2 * SPAN - start if shape == "overlapping" else 0)
            # Letters, so that the names do not form a family.
            own = "".join(chr(65 + (job * runs + run) // 26**n % 26) for n in range(5)) if shape == "distinct" else "RUN"
            yield (f"Z_JOB_{job:04}_{own}", f"{run:08}", "A" if dice() < 0.02 else "F", *moment(planned, shown),
                   *moment(start, shown), *moment(end, shown), "PLANNER", "BATCH", "100", "X", "C",
                   f"app{int(dice() * 4)}_BEN_00", str(20 + int(dice() * 20)), f"JOBLGX{run:08}X{job:05}")


def write_csv(path: Path, rows: Iterable[Row]) -> None:
    with path.open("w") as file:
        print(*FIELDS, sep=",", file=file)
        file.writelines(",".join(row) + "\n" for row in rows)


def write_list(path: Path, rows: Iterable[Row]) -> None:
    line = "|" + "".join(f"%-{width}s|" for width in FIELDS.values()) + "\n"
    rule = "-" * (len(line % tuple(FIELDS)) - 1) + "\n"
    with path.open("w") as file:
        file.write(rule + line % tuple(FIELDS) + rule)
        file.writelines(line % row for row in rows)
        file.write(rule)


def write_workbook(path: Path, rows: Iterable[Row]) -> None:
    """Every cell is a shared string."""
    schemas = "http://schemas.openxmlformats.org"
    main, links = f'xmlns="{schemas}/spreadsheetml/2006/main"', f"{schemas}/officeDocument/2006/relationships"
    strings: dict[str, int] = {}

    def relations(**targets: str) -> str:
        each = (f'<Relationship Id="{kind}" Type="{links}/{kind}" Target="{to}"/>' for kind, to in targets.items())
        return f'<Relationships xmlns="{schemas}/package/2006/relationships">{"".join(each)}</Relationships>'

    def row_xml(number: int, row: Row) -> bytes:
        cells = (f'<c r="{chr(65 + n)}{number}" t="s"><v>{strings.setdefault(text, len(strings))}</v></c>'
                 for n, text in enumerate(row))
        return f'<row r="{number}">{"".join(cells)}</row>'.encode()

    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as book:
        book.writestr("[Content_Types].xml", f'<Types xmlns="{schemas}/package/2006/content-types"/>')
        book.writestr("_rels/.rels", relations(officeDocument="xl/workbook.xml"))
        book.writestr("xl/workbook.xml", f'<workbook {main} xmlns:r="{links}"><sheets>'
                                         '<sheet name="TBTCO" sheetId="1" r:id="worksheet"/></sheets></workbook>')
        book.writestr("xl/_rels/workbook.xml.rels",
                      relations(worksheet="worksheets/sheet1.xml", sharedStrings="sharedStrings.xml"))
        with book.open("xl/worksheets/sheet1.xml", "w") as sheet:
            sheet.write(f"<worksheet {main}><sheetData>".encode() + row_xml(1, tuple(FIELDS)))
            sheet.writelines(row_xml(number, row) for number, row in enumerate(rows, 2))
            sheet.write(b"</sheetData></worksheet>")
        book.writestr("xl/sharedStrings.xml", f"<sst {main}>{''.join(f'<si><t>{text}</t></si>' for text in strings)}</sst>")


def write_edidc(path: Path, rows: int) -> None:
    dice = random.Random(1)
    statuses = ["53"] * 20 + ["03"] * 12 + ["51", "64", "02"]
    kinds = [f"{dice.choice(statuses)},TYPE{dice.randrange(6)},BASIC01,P{dice.randrange(40):04},PRDCLNT100" for _ in range(4099)]
    with path.open("w") as file:
        file.write("MANDT,DOCNUM,STATUS,MESTYP,IDOCTP,SNDPRN,RCVPRN,CREDAT,CRETIM,UPDDAT,UPDTIM,MAXSEGNUM\n")
        for first in range(1, rows, 100):
            when = ",".join(moment(1_740_000_000 + first, False))
            file.writelines(f"100,{n:016},{kinds[n * 7919 % 4099]},{when},{when},{10 + n % 80:06}\n" for n in range(first, first + 100))
