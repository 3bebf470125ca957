-- Puts NAME__new in the place of the schema NAME, with the old one's grants, and turns users' views to it.
-- It takes no lock on a table, so a reader neither waits nor fails.
do $$
declare
    live text := current_setting('webcensus.schema');
    fresh text := live || '__new';
    space oid := to_regnamespace(live);
    tables oid[] := array(select oid from pg_class where relnamespace = space and relkind = 'r');
    lost text;
    statement text;
    views text[];
begin
    perform set_config('search_path', 'pg_catalog', true);  -- so that definitions name their schemas

    select pg_describe_object(classid, objid, 0) into lost
    from pg_depend
    left join pg_rewrite on classid = 'pg_rewrite'::regclass and objid = pg_rewrite.oid
    left join pg_class as dependent on ev_class = dependent.oid
    where
        refclassid = 'pg_class'::regclass and refobjid = any(tables) and dependent.relkind is distinct from 'v'
        and (deptype = 'n' or classid = 'pg_policy'::regclass)
    union all
    select 'the row security of ' || relname from pg_class where oid = any(tables) and relrowsecurity;
    if found then
        raise 'Nothing was changed, since % would be lost. Drop it first, or use --into-schema.', lost;
    end if;

    views := array(
        select distinct format(
            'create or replace view %s %s as %s',
            dependent.oid::regclass, 'with (' || array_to_string(reloptions, ', ') || ')', pg_get_viewdef(dependent.oid)
        )
        from pg_depend
        inner join pg_rewrite on classid = 'pg_rewrite'::regclass and objid = pg_rewrite.oid
        inner join pg_class as dependent on ev_class = dependent.oid
        where refclassid = 'pg_class'::regclass and refobjid = any(tables)
    );

    for statement in
        with granted as (
            select relname, privilege_type, grantee, count(*) over (partition by privilege_type, grantee) as places
            from (select distinct relname, privilege_type, grantee from pg_class, aclexplode(relacl) where oid = any(tables)) as each
        ),
        grants as (
            select privilege_type, format('schema %I', fresh) as target, grantee
            from pg_namespace, aclexplode(nspacl) where oid = space
            union
            -- A table that is new gets what all the old ones had.
            select privilege_type, format('table %s', made.oid::regclass), grantee
            from pg_class as made
            inner join granted on made.relname = granted.relname or places = cardinality(tables)
            where made.relnamespace = to_regnamespace(fresh) and made.relkind = 'r'
        )
        select format(
            'grant %s on %s to %s', privilege_type, target, case grantee when 0 then 'public' else grantee::regrole::text end
        )
        from grants
    loop
        execute statement;
    end loop;

    if space is not null then
        execute format('alter schema %I rename to %I', live, live || '__old');
    end if;
    execute format('alter schema %I rename to %I', fresh, live);
    foreach statement in array views loop
        execute statement;
    end loop;
end
$$
