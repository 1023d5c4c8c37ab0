from typing import TypeVar

Data = TypeVar("Data")

def copied(value: Data) -> Data: ...
