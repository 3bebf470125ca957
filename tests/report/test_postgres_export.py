import shutil
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from decimal import Decimal

import duckdb
import pytest
from adbc_driver_postgresql import dbapi

from tests.support.commands import query, webcensus
from tests.support.postgres_server import PASSWORD, postgres_server


@pytest.fixture(scope="module")
def url_for():
    with postgres_server() as url_for:
        yield url_for


@pytest.fixture
def sql(url_for):
    with dbapi.connect(url_for("admin"), autocommit=True) as server, server.cursor() as cursor:
        yield lambda statement: (cursor.execute(statement), cursor.fetchall())[1]


def export(census, url, *more, status=0):
    return webcensus("export", "--census", census, "--format", "postgres", "--to", url, *more, status=status)


def test_it_holds_the_same_rows_types_and_comments(cases_census, url_for, sql):
    export(cases_census, url_for("admin"))
    for (table,) in query(cases_census, "from (show tables) where name != 'stored_versions'"):
        theirs, ours = sql(f"select * from webcensus.{table}"), query(cases_census, f"from {table}")
        assert Counter(map(repr, theirs)) == Counter(map(repr, ours)), table
    described = sql(
        "select attname, format_type(atttypid, null), col_description(attrelid, attnum) from pg_attribute"
        " where attrelid = 'webcensus.pages'::regclass and attnum > 0"
    )
    kinds = {name: kind for name, kind, _ in described}
    assert [kinds[name] for name in ("url", "is_counted", "bytes", "last_seen_at")] == [
        "text", "boolean", "bigint", "timestamp without time zone",
    ]  # fmt: skip
    comments = query(cases_census, "select column_name, comment from duckdb_columns() where table_name = 'pages'")
    assert {(name, comment) for name, _, comment in described} == set(comments)
    assert sql("select obj_description('webcensus.sites'::regclass)") == [
        ("One row per site, whether in scope or merely cited.",)
    ]
    [(of_a_view,)] = sql("select obj_description('webcensus.page_versions'::regclass)")
    assert of_a_view.startswith("One row per URL and distinct content")


def test_a_reader_keeps_its_grants_and_views_and_sees_no_error_through_a_second_export(cases_census, url_for, sql):
    some = ("--into-schema", "bi", "--table", "sites,pages")
    export(cases_census, url_for("admin"), *some, "--site", "twins")
    sql(f"create role reader login password '{PASSWORD}'")
    sql("create view public.mine as select url from bi.pages")
    sql("grant usage on schema bi to reader")
    sql("grant select on bi.sites, bi.pages, public.mine to reader")
    counts = set()
    with (
        dbapi.connect(url_for("reader"), autocommit=True) as reader,
        reader.cursor() as cursor,
        ThreadPoolExecutor() as pool,
    ):

        def read():
            cursor.execute("select count(*) from bi.pages inner join bi.sites using (site)")
            counts.add(cursor.fetchall()[0][0])

        read()
        second = pool.submit(export, cases_census, url_for("admin"), *some, "--table", "hosts")
        while not second.done():
            read()
        second.result()
        read()
        [(pages,)] = query(cases_census, "select count(*) from pages")
        assert counts == {2, pages}
        cursor.execute("select (select count(*) from public.mine), (select count(*) > 0 from bi.hosts)")
        assert cursor.fetchall() == [(pages, True)]
    assert sql("select nspname from pg_namespace where nspname like 'bi%'") == [("bi",)]


@pytest.mark.parametrize(
    ("schema", "statement", "named", "status"),
    [
        ("own_table", "create table own_table.notes (note text)", "notes", 2),
        ("own_view", "create materialized view public.kept as select * from own_view.sites", "kept", 1),
        ("own_policy", "alter table own_policy.sites enable row level security", "row security of sites", 1),
    ],
)
def test_what_a_user_made_is_never_dropped(cases_census, url_for, sql, schema, statement, named, status):
    export(cases_census, url_for("admin"), "--into-schema", schema, "--table", "sites", "--site", "twins")
    sql(statement)
    again = export(cases_census, url_for("admin"), "--into-schema", schema, "--table", "sites", status=status)
    assert named in again.stderr
    assert sql(f"select site from {schema}.sites") == [("Twins",)]


def test_the_types_of_a_users_own_model_arrive(cases_census, url_for, sql, tmp_path):
    shutil.copy(cases_census / "census.json", tmp_path)
    with duckdb.connect(str(tmp_path / "census.duckdb")) as warehouse:
        warehouse.execute("""
            create table "it's ""mine"" as select
                sum(1) as total, 1.5 as share, date '2020-01-02' as "A day", [1, 2] as list, 'a' || chr(0) as text;
            comment on table "it's ""mine"" is '\\''; drop table x; --'
        """.replace('mine""', 'mine"""'))  # fmt: skip
    export(tmp_path, url_for("admin"), "--into-schema", "types")
    [(total, share, *rest)] = sql('select * from types."it\'s ""mine"""')
    assert (Decimal(total), Decimal(share), *rest) == (1, Decimal("1.5"), date(2020, 1, 2), "[1,2]", "a\ufffd")
    assert sql("""select obj_description('types."it''s ""mine\"\"\"'::regclass)""") == [("\\'; drop table x; --",)]


@pytest.mark.parametrize(
    ("password", "status"), [("hunter2", 1), ("hunter2%zz", 1), ("hunter2@x", 2), ("hunter2/x", 2), ("x hunter2", 2)]
)
def test_a_password_is_never_shown(cases_census, url_for, password, status):
    url = f"postgresql://admin:{password}@{url_for('admin').rpartition('@')[2]}"
    for done in (export(cases_census, url, status=status), export(cases_census, url, "--format", "csv", status=2)):
        assert "hunter2" not in done.stdout + done.stderr
