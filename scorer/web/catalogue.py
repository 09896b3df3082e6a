"""The table's language as a script, which every page imports through words.js."""

import json
from functools import cache

from scorer import languages
from scorer.core.words import Language


@cache
def script(spoken: Language) -> str:
    catalogue = {
        "code": spoken.code,
        "languages": {code: languages.name(code) for code in languages.codes()},
        "forms": spoken.forms,
        "plurals": [spoken.plural(count) for count in range(200)],  # every rule repeats by then
        "group": spoken.group,
        "decimal": spoken.decimal,
        "percent": spoken.percent,
    }
    return f"export default {json.dumps(catalogue)};\n"
