"""The sheets of a spreadsheet as tables."""

from datetime import datetime, time
from io import BytesIO

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from webcensus.errors import Refused
from webcensus.lists.cells import quoted
from webcensus.lists.table import Row, Table, filled_rows


def sheet_tables(data: bytes, name: str) -> list[Table]:
    """The visible sheets, with rows and columns numbered as the spreadsheet shows them."""
    try:
        workbook = CalamineWorkbook.from_filelike(BytesIO(data))
        has_several = len(workbook.sheet_names) > 1
        return [
            Table(f"{name} sheet {quoted(sheet.name)}" if has_several else name, "row", _rows(workbook, sheet.name))
            for sheet in workbook.sheets_metadata
            if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
        ]
    except CalamineError as error:
        raise Refused(f"{name} cannot be read as a spreadsheet; it may be damaged or locked: {error}") from error


def _rows(workbook: CalamineWorkbook, sheet: str) -> list[Row]:
    rows = workbook.get_sheet_by_name(sheet, load_merged_cells=False).to_python(skip_empty_area=False)
    return filled_rows(enumerate((map(_as_shown, row) for row in rows), 1))


def _as_shown(value: object) -> str:
    """A cell as the same sheet saved as CSV would hold it, with dates in ISO order."""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime) and value.time() == time():
        return str(value.date())
    return str(value)
