from typing import Any

from webcensus.rot.tables import found_elsewhere
from webcensus.warehouse.lookups import cache_folder


def model(dbt: Any, session: Any) -> Any:
    verdicts = dbt.ref("int_rot_verdicts")
    standing = dbt.ref("int_rot_standing")
    contents = dbt.ref("int_contents")
    lost = verdicts.filter("old_capture is not null and (verdict = 'dead' or drift = 'unrecognisable')")
    return found_elsewhere(session, lost.select("old_capture"), standing, contents, cache_folder())
