import duckdb
import pytest

from webcensus.report.silent_hosts import silent_hosts_note

_TABLES = """
    create table periods as from (values ('round 1', 1), ('round 2', 2)) as t(period, period_number);
    create table fetches as select *, 'content' as kind from (values
        ('http://gone.example/', 'round 1', 'ok', 200),
        ('http://gone.example/', 'round 2', 'no_such_host', null),
        ('http://slow.example:8080/', 'round 2', 'timeout', null),
        ('http://shut.example/', 'round 2', 'refused', null),
        ('http://bare.example/', 'round 2', 'no_such_host', null),
        ('http://www.bare.example/', 'round 2', 'ok', 200),
        ('http://rude.example/', 'round 2', 'error_status', 403),
        ('http://outside.example/', 'round 2', 'timeout', null)
    ) as t(url, period, outcome, status);
    create table hosts as select distinct split_part(split_part(url, '/', 3), ':', 1) as host,
        host != 'outside.example' as is_in_scope from fetches;
"""


@pytest.mark.parametrize(("untried", "note"), [(1, "3 of 7 hosts in scope did not resolve or answer"), (26, None)])
def test_the_note_counts_hosts_in_scope_that_were_tried_in_vain_in_the_latest_round(untried, note):
    with duckdb.connect() as warehouse:
        warehouse.execute(_TABLES)
        warehouse.execute("insert into hosts select range || '.example', true from range(?)", [untried])
        assert silent_hosts_note(warehouse) == note
