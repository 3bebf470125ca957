from webcensus.estimate.lists.comparison import comparison_of
from webcensus.estimate.lists.options import EstimateOptions


def comparison(lists, **options):
    return comparison_of(EstimateOptions.given({"lists": lists, **options}))
