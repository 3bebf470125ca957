{# Whether a declared tag, or list of tags, leaves out the detected language. NULL unless both are known.
   Languages that the detector mixes up, or that have two codes, pass for one another. #}
{% macro is_misdeclared(declared, detected) -%}
    if({{ declared }} is null or {{ detected }} is null, null, not list_has_any(
        regexp_extract_all(lower({{ declared }}), '(?:^|,) *([a-z]+)', 1),
        case
            when {{ detected }} in ('nb', 'nn') then ['no', 'nb', 'nn']
            when {{ detected }} in ('bs', 'hr', 'sr') then ['bs', 'hr', 'sr', 'sh', 'cnr']
            when {{ detected }} in ('id', 'ms') then ['id', 'ms', 'in']
            when {{ detected }} = 'he' then ['he', 'iw']
            when {{ detected }} = 'tl' then ['tl', 'fil']
            when {{ detected }} = 'zh' then ['zh', 'cmn', 'yue']
            else [{{ detected }}]
        end
    ))
{%- endmacro %}
