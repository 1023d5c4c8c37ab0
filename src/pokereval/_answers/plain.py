"""A result as lists, dicts, text and numbers."""

import numpy as np


def plain(result: object, language: str = "en") -> object:
    """Give `to_dict()` of a result and lists for arrays, in a dict or a tuple too. A list is taken to be plain."""
    if isinstance(result, np.ndarray):
        return result.tolist()
    if isinstance(result, dict):
        return {key: plain(value, language) for key, value in result.items()}
    if isinstance(result, tuple):
        return [plain(value, language) for value in result]
    if to_dict := getattr(result, "to_dict", None):
        has_words = "language" in (to_dict.__kwdefaults__ or ())
        return to_dict(language=language) if has_words else to_dict()
    return result
