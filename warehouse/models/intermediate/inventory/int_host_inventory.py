from typing import Any

from webcensus.inventory.tables import host_inventory
from webcensus.warehouse.lookups import platforms_file


def model(dbt: Any, session: Any) -> Any:
    return host_inventory(session, dbt.ref("int_host_samples"), platforms_file())
