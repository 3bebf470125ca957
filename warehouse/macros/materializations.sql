{#- dbt builds a relation under another name and swaps it in, for the sake of readers. Nobody reads a database that is
    being built, and the swap is a sixth of a small build. The user's own models are made in dbt's usual way. -#}
{% macro is_built_in_place() %}
    {{ return(not model.original_file_path.startswith('models/own/') and load_cached_relation(this) is none) }}
{% endmacro %}

{% materialization table, adapter='duckdb', supported_languages=['sql', 'python'] %}
    {% if not is_built_in_place() %}{{ return(dbt.materialization_table_duckdb()) }}{% endif %}
    {% call statement('main', language=model.language, auto_begin=false) -%}
        {{ create_table_as(false, this, compiled_code, model.language) }}
    {%- endcall %}
    {{ return({'relations': [this.incorporate(type='table')]}) }}
{% endmaterialization %}

{% materialization view, adapter='duckdb' %}
    {% if not is_built_in_place() %}{{ return(dbt.materialization_view_duckdb()) }}{% endif %}
    {% call statement('main', auto_begin=false) -%}{{ get_create_view_as_sql(this, compiled_code) }}{%- endcall %}
    {{ return({'relations': [this.incorporate(type='view')]}) }}
{% endmaterialization %}
