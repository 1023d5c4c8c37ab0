"""Copies a view. `copy.deepcopy` takes twenty times as long, which is more than making the view again."""


cpdef copied(value):
    """Copy dicts and lists at every depth. All else in them must be immutable."""
    if type(value) is list:
        return [copied(item) for item in <list>value]
    if type(value) is not dict:
        return value
    cdef dict twin = (<dict>value).copy()
    for key, item in (<dict>value).items():
        if type(item) is list or type(item) is dict:
            twin[key] = copied(item)
    return twin
