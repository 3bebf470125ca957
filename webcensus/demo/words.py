"""The model web's vocabulary. The subjects and their words are model-labelled."""

_LISTS = {
    "astronomy": "comet orbit telescope nebula galaxy eclipse quasar planet lunar stellar spectrum observatory",
    "cooking": "recipe simmer flour oven garlic pastry sauce roast purée butter crème kitchen",
    "finance": "budget equity loan audit dividend invoice market pension ledger interest credit revenue",
    "health": "clinic vaccine nurse therapy symptom surgery patient diet hospital dosage cardiac recovery",
    "law": "statute court appeal contract verdict tribunal clause witness licence counsel ruling treaty",
    "music": "chord melody concert violin rhythm opera tempo choir album sonata étude orchestra",
    "software": "compiler kernel thread parser socket library debug module syntax runtime cache release",
    "travel": "harbour ferry hostel journey island railway passport museum valley café luggage coast",
}
SUBJECTS = {subject: words.split() for subject, words in _LISTS.items()}

COMMON = "the of and to in a is for on with that by this from at as are be we our new more about all".split()  # noqa: SIM905
NUMERALS = ("1995", "42", "3.5", "(7)", "&")  # tokens that are not words
COLOURS = "amber azure coral ebony hazel indigo ivory jade ochre russet sable umber".split()  # noqa: SIM905

# Ending, sector, country, and how common it is.
ENDINGS = (
    ("com", "commercial", None, 30),
    ("co.uk", "commercial", "GB", 6),
    ("edu", "academic", None, 12),
    ("ac.jp", "academic", "JP", 5),
    ("org", "nonprofit", None, 14),
    ("net", "network", None, 8),
    ("gov", "government", "US", 7),
    ("gouv.fr", "government", "FR", 4),
    ("mil", "military", "US", 3),
    ("de", "other", "DE", 6),
    ("github.io", "other", "IO", 5),
)
